"""A season's points, and its divisions."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from clubs.models import Member, Season
from clubs.seasons import divisions, points
from common.ui.forms import Form, text_field


def best_field() -> forms.IntegerField:
    help_text = _("Each member’s best so many. Empty counts them all.")
    return forms.IntegerField(label=_("Events that count"), required=False, help_text=help_text)


def points_field(required: bool = False) -> forms.CharField:
    return forms.CharField(
        label=_("Points by place"),
        required=required,
        initial=" ".join(map(str, points.USUAL)),
        help_text=_("First place first. Ties pool their points and split them."),
        widget=forms.Textarea({"rows": 4}),
    )


class SeasonForm(Form):
    name = text_field(_("Season name"))
    best = best_field()
    points = points_field(required=True)


class DivisionsForm(Form):
    count = forms.TypedChoiceField(
        label=_("Divisions"), choices=[(n, n) for n in range(1, divisions.MOST + 1)], coerce=int
    )


class ByHandForm(Form):
    def __init__(self, request: HttpRequest, season: Season, members: list[Member]) -> None:
        places = season.division_of()
        self.members = {f"member-{member.pk}": member for member in members}
        stored = {name: places[m.pk] for name, m in self.members.items()}
        super().__init__(request, bound="balance" not in request.POST, editing=stored, auto_id="%s")
        widget = forms.NumberInput({"min": 1, "max": divisions.MOST})
        for name, member in self.members.items():
            self.fields[name] = forms.CharField(label=member.name, required=False, widget=widget)

    def member_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.members]

    def chosen(self) -> dict[Member, int]:
        numbers = {str(number): number for number in range(1, divisions.MOST + 1)}
        typed = self.cleaned_data.items()
        return {self.members[name]: numbers.get(each, 0) for name, each in typed if each}
