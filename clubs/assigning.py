"""A form that puts each member in a team or a division, by hand or by handicap."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.http import HttpRequest

from clubs.models import Club, Member
from common.ui.forms import Form


class AssigningForm(Form):
    """A field for each member, beside the subclass's own. `places` are as stored, by member."""

    def __init__(
        self,
        request: HttpRequest,
        club: Club,
        places: Mapping[int, Any],
        field: Callable[[], forms.Field],
        **stored: Any,
    ) -> None:
        self.balancing = "balance" in request.POST
        self.members = {f"member-{member.pk}": member for member in club.active_members}
        stored |= {name: places[member.pk] for name, member in self.members.items()}
        super().__init__(request, editing=stored)
        for name, member in self.members.items():
            self.fields[name] = field()
            self.fields[name].label = member.name

    def member_fields(self) -> list[tuple[Member, forms.BoundField]]:
        return [(member, self[name]) for name, member in self.members.items()]

    def typed(self) -> dict[Member, str]:
        """Of those whose field is not empty."""
        data = self.cleaned_data
        return {member: data[name] for name, member in self.members.items() if data[name]}
