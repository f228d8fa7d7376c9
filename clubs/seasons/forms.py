"""A season's points, and its divisions."""

from django import forms
from django.utils.translation import gettext_lazy as _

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
