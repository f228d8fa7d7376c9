"""An event's terms as a form: a few fields, and the rest folded. Also rulings and teams."""

from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.events.planning import locked
from clubs.events.terms import Terms
from clubs.models import Club, Event, Season
from clubs.models.events import NOTE_LENGTH
from common.ui.forms import Form, options_field, text_field
from courses import forms as shared
from golfengine import Rules, Undo
from golfengine.scoring import formats
from golfengine.solver.ratings import Difficulty

_LONGEST_WINDOW = timedelta(days=366)
_FORMATS = {code: (_(each.title), _(each.summary)) for code, each in formats.FORMATS.items()}
_COURSES = {
    "sealed": (
        pgettext_lazy("kind of course", "Sealed"),
        _("Nobody, you included, sees the deal numbers until the close."),
    ),
    "open": (
        pgettext_lazy("kind of course", "Open"),
        _("The numbers are shown, so the event runs on trust."),
    ),
}


class _Moment(forms.DateTimeField):
    def __init__(self, label: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        super().__init__(label=label, widget=widget)

    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            message = _("The clocks change then. Choose a time an hour either side.")
            raise forms.ValidationError(message) from None


def _tick(label: Any, help_text: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


def _season_label(season: Season) -> str:
    return f"{season.name}: {_('The season has ended.')}" if season.ended else season.name


class TermsForm(Form):
    """Use it with the club's time zone active. Fields that are absent keep what `start` has."""

    upfront: tuple[str, ...] = ("name", "opens", "closes")

    name = text_field(_("Name"))
    opens = _Moment(_("Opens"))
    closes = _Moment(_("Closes"))
    note = text_field(_("A note for the players"), required=False, max_length=NOTE_LENGTH)
    format = options_field(_("Format"), _FORMATS, formats.DEFAULT)
    net = _tick(_("Decide it net"), _("After club handicaps."))
    skins = _tick(_("Skins"), _("A side game: the one lowest score on a hole wins it."))
    walk_ins = _tick(
        _("Club night"), _("People who join after it opens can play without your approval.")
    )
    season = forms.ModelChoiceField(
        Season.objects.none(), label=_("Counts towards"), required=False, empty_label=_("No season")
    )
    double = _tick(_("Worth double"), _("In its season’s order of merit."))
    rules = shared.rules_field(Rules.QUEENS)
    undo = shared.undo_field(Undo.FAIR)
    hints = shared.hints_field(False)
    difficulty = shared.difficulty_field()
    clearable = shared.clearable_field()
    course = options_field(_("Course"), _COURSES, "sealed")
    deals = shared.deals_field(
        _("An open course’s holes"), _("Nine deal numbers, or a course’s link. Empty picks nine.")
    )

    def __init__(
        self, request: HttpRequest, club: Club, start: Terms, stored: bool = False
    ) -> None:
        initial = {field.name: getattr(start, field.name) for field in fields(start)}
        initial["course"] = "sealed" if start.sealed else "open"
        super().__init__(request, initial=initial, editing=initial if stored else None)
        self.start = start
        seasons = club.seasons.filter(Q(ended=None) | Q(pk=start.season.pk if start.season else 0))
        choice: Any = self.fields["season"]
        choice.queryset, choice.label_from_instance = seasons.order_by("-id"), _season_label
        if not seasons.exists():
            del self.fields["season"], self.fields["double"]

    def main_fields(self) -> Iterator[forms.BoundField]:
        return (self[name] for name in self.upfront if name in self.fields)

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.upfront]

    def unfolded(self) -> bool:
        return any(field.errors for field in self.folded_fields())

    def clean_closes(self) -> datetime:
        closes: datetime = self.cleaned_data["closes"]
        # The present minute still counts, so that an event can be shortened to now.
        if closes <= timezone.now() - timedelta(minutes=1):
            raise forms.ValidationError(_("That closing time has already passed."))
        opens = self.cleaned_data.get("opens")
        if opens and closes.timestamp() - opens.timestamp() > _LONGEST_WINDOW.total_seconds():
            raise forms.ValidationError(_("That is over a year after it opens. Check the year."))
        return closes

    def terms(self) -> Terms:
        data = self.cleaned_data
        given = {field.name: data[field.name] for field in fields(Terms) if field.name in data}
        kinds: dict[str, Any] = {
            "rules": Rules,
            "undo": Undo,
            "difficulty": Difficulty,
            "deals": str,
        }
        for name in kinds.keys() & given.keys():
            given[name] = kinds[name](given[name]) if given[name] else None
        if "course" in data:
            given["sealed"] = data["course"] == "sealed"
        # The form has no seconds, and losing them is no change.
        for name in ("opens", "closes"):
            before = getattr(self.start, name)
            if name in given and given[name].timestamp() // 60 == before.timestamp() // 60:
                given[name] = before
        terms = replace(self.start, **given)
        if terms.course_inputs != self.start.course_inputs:
            shared.check_pick(vars(terms))
        return terms


class ChangeForm(TermsForm):
    def __init__(self, request: HttpRequest, event: Event) -> None:
        super().__init__(request, event.club, Terms.of(event), stored=True)
        if event.knockout:
            self._keep_only("name", "closes", "note", *["opens"] * (event.round_number == 1))
        elif locked(event):
            self.why_fixed = _("The terms locked when the first player started.")
            counts = [] if event.entries.exists() else ["season", "double"]
            self._keep_only(*self.upfront, "note", "skins", "walk_ins", *counts)

    def _keep_only(self, *names: str) -> None:
        self.fields = {name: field for name, field in self.fields.items() if name in names}


class ReasonForm(Form):
    reason = text_field(_("Reason"), help_text=_("Every member can read it in the club’s log."))
