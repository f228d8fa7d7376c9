"""A season's points, and its divisions."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from clubs.assigning import AssigningForm
from clubs.handicaps import records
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


class DivisionsForm(AssigningForm):
    count = forms.TypedChoiceField(
        label=_("Divisions"),
        choices=[(n, n) for n in range(1, divisions.MOST + 1)],
        coerce=int,
        required=False,
    )

    def __init__(self, request: HttpRequest, season: Season) -> None:
        self.season = season
        box = {"type": "number", "min": 1, "max": divisions.MOST}
        super().__init__(request, season.club, season.division_of(), box)
        self.fields["count"].initial = max(2, season.divisions)

    def chosen(self) -> dict[Member, int]:
        if self.balancing:
            best_first = records.best_first_in(self.season, list(self.members.values()))
            return divisions.split(best_first, self.cleaned_data["count"] or 2)
        numbers = {str(number): number for number in range(1, divisions.MOST + 1)}
        return {member: numbers.get(typed, 0) for member, typed in self.typed().items()}


class EndForm(Form):
    cancel = forms.BooleanField(
        label=_("Cancel the weeks that have not closed"),
        required=False,
        help_text=_("Otherwise they can still be played, and will not count."),
    )
