"""A form that puts each member in a team or a division, by hand or by handicap."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from clubs.models import Club, Member
from common.ui.forms import Form


class _Box(forms.widgets.Input):
    """Drawn without a template, since a page has one for each member."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        given = {"type": self.input_type, "name": name, "value": self.format_value(value)}
        return format_html("<input{}>", flatatt(given | self.build_attrs(self.attrs, attrs)))


class AssigningForm(Form):
    """A field for each member, beside the subclass's own. `places` are as stored, by member.

    `box` has the attributes of each field's input.
    """

    def __init__(
        self,
        request: HttpRequest,
        club: Club,
        places: Mapping[int, Any],
        box: dict[str, Any],
        **stored: Any,
    ) -> None:
        self.balancing = "balance" in request.POST
        self.members = {f"member-{member.pk}": member for member in club.active_members}
        stored |= {name: places[member.pk] for name, member in self.members.items()}
        super().__init__(request, editing=stored)
        for name, member in self.members.items():
            self.fields[name] = forms.CharField(label=member.name, required=False, widget=_Box(box))

    def member_fields(self) -> list[tuple[Member, forms.BoundField]]:
        return [(member, self[name]) for name, member in self.members.items()]

    def typed(self) -> dict[Member, str]:
        """Of those whose field is not empty."""
        data = self.cleaned_data
        return {member: data[name] for name, member in self.members.items() if data[name]}
