"""An event's terms, and the course that they ask for."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from analysis.designer import pick_deals
from clubs.models import Event, Season
from clubs.models.events import NOTE_LENGTH
from common import text
from common.errors import NotFound, Refusal
from courses import competitions
from courses.models import Course
from golfengine import Rules, Undo
from golfengine.scoring import formats
from golfengine.solver.ratings import Difficulty

_YEARS = range(1970, 9000)


@dataclass(frozen=True)
class Terms:
    """`deals` makes the course an open one: nine numbers, or a shared course's link."""

    name: str
    opens: datetime
    closes: datetime
    rules: Rules = Rules.QUEENS
    undo: Undo = Undo.FAIR
    hints: bool = False
    format: str = formats.DEFAULT
    net: bool = False
    sealed: bool = True
    deals: str | None = None
    difficulty: Difficulty | None = None
    clearable: bool = False
    walk_ins: bool = False
    season: Season | None = None
    double: bool = False
    skins: bool = False
    note: str = ""

    @classmethod
    def of(cls, event: Event) -> Self:
        competition = event.competition
        assert competition.opens
        assert competition.closes
        return cls(
            name=competition.name,
            opens=competition.opens,
            closes=competition.closes,
            rules=competition.course.rule_set,
            undo=competition.undo_policy,
            hints=competition.hints,
            sealed=competition.sealed,
            deals=None if competition.sealed else competition.course.deal_numbers,
            difficulty=Difficulty(event.difficulty) if event.difficulty else None,
            clearable=event.clearable,
            **{name: getattr(event, name) for name in KEPT_ON_EVENT},
        )

    @property
    def course_inputs(self) -> tuple[object, ...]:
        return self.rules, self.sealed, self.deals, self.difficulty, self.clearable

    @property
    def conditions_of_play(self) -> tuple[object, ...]:
        return *self.course_inputs, self.undo, self.hints, self.format, self.net


KEPT_ON_EVENT = ("format", "net", "walk_ins", "season", "double", "skins", "note")
KEPT_ON_COMPETITION = ("name", "opens", "closes", "undo", "hints", "sealed")


def checked(terms: Terms) -> Terms:
    for name, moment in (("opens", terms.opens), ("closes", terms.closes)):
        if moment.year not in _YEARS:
            raise Refusal("bad_window", _("Check the year."), field=name)
    # In UTC, since two times in one zone compare by the clock's face, even across a clock change.
    opens, closes = terms.opens.astimezone(UTC), terms.closes.astimezone(UTC)
    if closes <= opens:
        raise Refusal("bad_window", _("An event must close after it opens."), field="closes")
    if terms.sealed and terms.deals:
        message = _(
            "Nobody may know a sealed course’s numbers. Clear them, or choose an open course."
        )
        raise Refusal("bad_deals", message, field="deals")
    if len(note := text.tidy(terms.note)) > NOTE_LENGTH:
        message = _("A note can have at most %(most)s characters.") % {"most": NOTE_LENGTH}
        raise Refusal("too_long", message, field="note")
    name = competitions.clean_title(terms.name)
    return replace(terms, name=name, opens=opens, closes=closes, note=note)


def later(terms: Terms, days: int, zone: ZoneInfo) -> Terms:
    return shifted(terms, timedelta(days=days), zone)


def shifted(terms: Terms, by: timedelta, zone: ZoneInfo) -> Terms:
    """By the club's clocks, whether or not they change in between."""

    def shift(moment: datetime) -> datetime:
        return (moment.astimezone(zone) + by).astimezone(UTC)

    opens, closes = shift(terms.opens), shift(terms.closes)
    # A short window can fall wholly inside the hour that the clocks skip.
    if closes <= opens:
        closes = opens + (terms.closes - terms.opens)
    return replace(terms, opens=opens, closes=closes)


def repeated(terms: Terms, count: int, days_apart: int, zone: ZoneInfo, named: str) -> list[Terms]:
    """`named` makes each one's name from a `name` and a `number`."""
    room = text.TITLE_LENGTH - len(named % {"name": "", "number": count})
    return [
        replace(
            later(terms, index * days_apart, zone),
            name=named % {"name": terms.name[:room], "number": index + 1},
        )
        for index in range(count)
    ]


def draw_course(terms: Terms) -> Course:
    if terms.deals is None:
        deals = pick_deals(
            terms.rules, sealed=terms.sealed, difficulty=terms.difficulty, clearable=terms.clearable
        )
    elif "/c/" in terms.deals:
        deals = _deals_at(terms.deals)
    else:
        deals = competitions.read_deals(terms.deals)
    return competitions.lay_out(deals, terms.rules, terms.clearable and terms.deals is None)


def _deals_at(link: str) -> tuple[int, ...]:
    code = re.split(r"[^\w-]", link.partition("/c/")[2])[0]
    try:
        source = competitions.find(code)
    except NotFound:
        message = _("No course on this server has that link.")
        raise Refusal("bad_deals", message, field="deals") from None
    if source.secret:
        raise Refusal("bad_deals", _("That course is sealed until it closes."), field="deals")
    return source.course.deals
