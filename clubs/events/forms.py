"""The forms for an event, a weekly series and a championship: a few fields, and the rest folded."""

from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from clubs.events.planning import Terms, locked
from clubs.models import Club, Event, Season
from common.ui.forms import Form, options_field, text_field
from courses import forms as shared
from golfengine import Rules, Undo
from golfengine.scoring.formats import Format
from golfengine.solver.ratings import Difficulty

FORMATS = {
    Format.STROKE: ("Stroke play", "The lowest total wins."),
    Format.STABLEFORD: ("Stableford", "Points for each hole, so one disaster costs little."),
}
_LONGEST_WINDOW = timedelta(days=366)
_COURSES = {
    "sealed": ("Sealed", "Nobody, you included, sees the deal numbers until the close."),
    "open": ("Open", "The numbers are shown, so the event runs on trust."),
}


class _Moment(forms.DateTimeField):
    def __init__(self, label: str) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        super().__init__(label=label, widget=widget)

    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            message = "The clocks change then. Choose a time an hour either side."
            raise forms.ValidationError(message) from None


def _tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


class TermsForm(Form):
    """Use it with the club's time zone active. Fields that are absent keep what `start` has."""

    upfront: tuple[str, ...] = ("name", "opens", "closes")

    name = text_field("Name")
    opens = _Moment("Opens")
    closes = _Moment("Closes")
    walk_ins = _tick("Club night", "People who join after it opens can play without your approval.")
    rules = shared.rules_field(Rules.QUEENS)
    undo = shared.undo_field(Undo.FAIR)
    hints = shared.hints_field(False)
    format = options_field("Format", FORMATS, Format.STROKE)
    net = _tick("Decide it net", "After club handicaps. There is always a gross board too.")

    def __init__(self, request: HttpRequest, club: Club, start: Terms) -> None:
        initial = {field.name: getattr(start, field.name) for field in fields(start)}
        super().__init__(
            request, initial=initial | {"course": "sealed" if start.sealed else "open"}
        )
        self.start = start

    def main_fields(self) -> Iterator[forms.BoundField]:
        return (self[name] for name in self.upfront)

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.upfront]

    def unfolded(self) -> bool:
        return any(field.errors for field in self.folded_fields())

    def clean_closes(self) -> datetime:
        closes: datetime = self.cleaned_data["closes"]
        if closes <= timezone.now():
            raise forms.ValidationError("That closing time has already passed.")
        opens = self.cleaned_data.get("opens")
        if opens and closes.timestamp() - opens.timestamp() > _LONGEST_WINDOW.total_seconds():
            # A window can never be shortened once someone has started.
            raise forms.ValidationError("That is over a year after it opens. Check the year.")
        return closes

    def terms(self) -> Terms:
        data = self.cleaned_data
        given = {field.name: data[field.name] for field in fields(Terms) if field.name in data}
        kinds: dict[str, Any] = {"rules": Rules, "undo": Undo, "format": Format, "deals": str}
        for name, kind in (kinds | {"difficulty": Difficulty}).items():
            if name in given:
                given[name] = kind(given[name]) if given[name] else None
        if "course" in data:
            given["sealed"] = data["course"] == "sealed"
        # The form has no seconds, and losing them is no change.
        for name in ("opens", "closes"):
            before = getattr(self.start, name)
            if name in given and given[name].timestamp() // 60 == before.timestamp() // 60:
                given[name] = before
        return replace(self.start, **given)


class EventForm(TermsForm):
    course = options_field("Course", _COURSES, "sealed")
    difficulty = shared.difficulty_field()
    clearable = shared.clearable_field()
    deals = shared.deals_field(
        "An open course’s holes", "Nine deal numbers, or a course’s link. Empty picks nine."
    )
    season = forms.ModelChoiceField(
        Season.objects.none(), label="Counts towards", required=False, empty_label="No season"
    )
    double = _tick("Worth double", "In its season’s order of merit.")

    def __init__(
        self, request: HttpRequest, club: Club, start: Terms, editing: Event | None = None
    ) -> None:
        super().__init__(request, club, start)
        self.fields["season"].queryset = club.seasons.order_by("-id")  # type: ignore[attr-defined]
        if not club.seasons.exists():
            del self.fields["season"], self.fields["double"]
        if editing and locked(editing):
            open_to_change = [*self.upfront, "walk_ins"]
            open_to_change += [] if editing.entries.exists() else ["season", "double"]
            self.fields = {name: f for name, f in self.fields.items() if name in open_to_change}


class SeriesForm(TermsForm):
    upfront = ("name", "opens", "closes", "weeks", "best")

    opens = _Moment("The first week opens")
    closes = _Moment("The first week closes")
    weeks = forms.IntegerField(label="Weeks", initial=20, help_text="On the same day and time.")
    best = forms.IntegerField(
        label="Weeks that count",
        required=False,
        help_text="Each member’s best so many make the order of merit. Empty counts them all.",
    )


class ChampionshipForm(TermsForm):
    upfront = ("name", "opens", "closes", "rounds", "days_apart", "cut_size", "cut_after")

    opens = _Moment("Round 1 opens")
    closes = _Moment("Round 1 closes")
    rounds = forms.IntegerField(label="Rounds", initial=2, help_text="Two to four.")
    days_apart = forms.IntegerField(label="Days from one round to the next", initial=7)
    cut_size = forms.IntegerField(
        label="Cut to the best", required=False, help_text="Ties go through. Empty for no cut."
    )
    cut_after = forms.IntegerField(
        label="Cut after round", required=False, help_text="Empty for halfway."
    )


class ReasonForm(Form):
    reason = text_field("Reason", help_text="Every member can read it in the club’s log.")
