"""One form for every kind of competition. Each kind reads only its own fields."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.championships.forms import CutForm
from clubs.contests.kinds import KINDS, Kind
from clubs.events.forms import TermsForm
from clubs.events.terms import Terms
from clubs.knockouts import planning as knockouts
from clubs.models import Club
from clubs.seasons.forms import best_field, points_field
from clubs.seasons.points import USUAL
from common.ui.forms import Form, options_field, text_field
from golfengine.scoring import brackets

_SEEDINGS = [
    (knockouts.BY_HANDICAP, _("By handicap")),
    (knockouts.BY_LOT, _("By lot")),
    (knockouts.AS_LISTED, _("In the order listed")),
]


class NameForm(Form):
    name = text_field(_("Name"))


class NewCompetitionForm(TermsForm, CutForm):
    upfront = ("kind", "name", "opens", "closes", "weeks")
    field_order = ["rounds", "days_apart", "players", "seeding", "cut_size", "cut_after", "best"]

    kind = options_field(
        _("What would you like to run?"),
        {code: (kind.title, kind.summary) for code, kind in KINDS.items()},
        "event",
    )
    name = text_field(_("Name"), required=False)
    weeks = forms.IntegerField(label=_("Weeks"), initial=20)
    rounds = forms.IntegerField(
        label=pgettext_lazy("of a championship", "Rounds"), initial=2, help_text=_("Two to four.")
    )
    days_apart = forms.IntegerField(label=_("Days from one round to the next"), initial=7)
    players = forms.CharField(
        label=_("Who plays"),
        required=False,
        help_text=_("One name a line. Empty for the whole club."),
        widget=forms.Textarea({"rows": 6}),
    )
    seeding = forms.ChoiceField(label=_("Seeds"), required=False)
    best = best_field()
    points = points_field()

    def __init__(self, request: HttpRequest, club: Club, start: Terms, kind: str) -> None:
        super().__init__(request, club, start)
        self.use_required_attribute = False
        self.initial["kind"] = kind
        self._hide_what_is_unused(club, self.data.get("kind") or kind)
        names = list(club.active_members.values_list("name", flat=True)[: brackets.SIZES.stop])
        self.initial["players"] = "\n".join(names) if len(names) in brackets.SIZES else ""
        tables = [
            (season.code, _("By the table of %(season)s") % {"season": season.name})
            for season in club.seasons.order_by("-id")[:10]
        ]
        self.fields["seeding"].choices = [*_SEEDINGS, *tables]  # type: ignore[attr-defined]
        for name, field in self.fields.items():
            # So that the stylesheet can show just the chosen kind's fields.
            users = (code for code, each in KINDS.items() if name in ("kind", *each.fields))
            field.kinds = " ".join(users)  # type: ignore[attr-defined]

    def _hide_what_is_unused(self, club: Club, kind: str) -> None:
        """Each is still taken if it is sent."""
        self.season_hidden = kind != "season"
        tables = club.seasons.values_list("points", flat=True)
        self.points_hidden = "points" not in self.data and all(it == [*USUAL] for it in tables)
        if self.season_hidden:
            widget = self.fields["kind"].widget
            widget.choices = [it for it in widget.choices if it[0] != "season"]

    def folded_fields(self) -> list[forms.BoundField]:
        every = super().folded_fields()
        return [field for field in every if not (field.name == "points" and self.points_hidden)]

    def preview(self, values: Any) -> None:
        """Judge `values` as if they had been posted."""
        self.is_bound, self.data = True, values

    @property
    def chosen(self) -> Kind:
        return KINDS[self.cleaned_data["kind"]]

    def full_clean(self) -> None:
        every, kind = self.fields, KINDS.get(self.data.get("kind") or self.fields["kind"].initial)
        self.fields = {n: f for n, f in every.items() if n == "kind" or (kind and n in kind.fields)}
        super().full_clean()
        self.fields = every
