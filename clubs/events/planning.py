"""An organiser's say over an event: making, changing and cancelling it."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Self

from django.utils import timezone

from analysis.designer import pick_deals
from clubs.events import lines
from clubs.locking import changing
from clubs.models import Event, Member, Season, record
from common.errors import Conflict, NotFound, Refusal
from common.limits import rates
from courses import cards, changes, competitions
from courses.models import Competition, Course
from golfengine import Rules, Undo
from golfengine.scoring.formats import Format
from golfengine.solver.ratings import Difficulty

_YEARS = range(1970, 9000)
_LAST_MOMENT = timedelta(seconds=1)


@dataclass(frozen=True)
class Terms:
    """`deals` makes the course an open one: nine numbers, or a shared course's link."""

    name: str
    opens: datetime
    closes: datetime
    rules: Rules = Rules.QUEENS
    undo: Undo = Undo.FAIR
    hints: bool = False
    format: Format = Format.STROKE
    net: bool = False
    sealed: bool = True
    deals: str | None = None
    difficulty: Difficulty | None = None
    clearable: bool = False
    walk_ins: bool = False
    season: Season | None = None
    double: bool = False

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
            format=Format(event.format),
            net=event.net,
            sealed=competition.sealed,
            deals=None if competition.sealed else competition.course.deal_numbers,
            difficulty=Difficulty(event.difficulty) if event.difficulty else None,
            clearable=event.clearable,
            walk_ins=event.walk_ins,
            season=event.season,
            double=event.double,
        )

    @property
    def course_inputs(self) -> tuple[object, ...]:
        return self.rules, self.sealed, self.deals, self.difficulty, self.clearable


def create(organiser: Member, terms: Terms) -> Event:
    terms = checked(terms)
    rates.NEW_EVENTS.spend(organiser.player_id)
    course = draw_course(terms)
    with changing(organiser.club):
        return save(Event(club=organiser.club), terms, course)


def change(organiser: Member, event: Event, terms: Terms) -> None:
    terms, before = checked(terms), Terms.of(event)
    redraw = terms.course_inputs != before.course_inputs
    course = draw_course(terms) if redraw else event.competition.course
    with changing(organiser.club):
        event.competition = _still_on(event)
        before = Terms.of(event)
        # Readers see the old close until this commits, and would be shown the numbers at it.
        if before.closes - timezone.now() < _LAST_MOMENT:
            raise Conflict("closed", "This event is closing, and its result stands.")
        if terms.closes <= timezone.now():
            raise Refusal("in_the_past", "That closing time has already passed.", field="closes")
        if locked(event) and _fixed(terms) != _fixed(before):
            raise Conflict("terms_locked", "The terms locked when the first player started.")
        if event.entries.exists() and (terms.season, terms.double) != (
            before.season,
            before.double,
        ):
            raise Conflict(
                "terms_locked", "What it counts for locked when the first player started."
            )
        if event.entries.exists() and (terms.opens != before.opens or terms.closes < before.closes):
            message = "Play has started, so the window can only be extended."
            raise Conflict("terms_locked", message, field="closes")
        _keep_rounds_apart(event, terms)
        save(event, terms, course)
        if terms != before:
            only_later = terms.closes > before.closes and terms == replace(
                before, closes=terms.closes
            )
            record(organiser, "extended" if only_later else "changed", event=event)
        changes.announce(event.competition_id)


def cancel(organiser: Member, event: Event) -> None:
    with changing(organiser.club):
        competition = _still_on(event)
        competition.cancelled = True
        competition.save(update_fields=["cancelled"])
        cards.withdraw(competition.cards.all(), "The event was cancelled")
        record(organiser, "cancelled", event=event)
        changes.announce(competition.pk)


def restore(organiser: Member, event: Event) -> None:
    with changing(organiser.club):
        event.competition = event.competition.locked()
        if not restorable(event):
            raise Conflict("cancelled", "This event cannot be put back on. Copy it instead.")
        event.competition.cancelled = False
        event.competition.save(update_fields=["cancelled"])
        record(organiser, "restored", event=event)
        changes.announce(event.competition_id)


def restorable(event: Event) -> bool:
    """Not once anyone has seen its cards, nor in a championship, which has closed the gap."""
    competition = event.competition
    return competition.cancelled and not (competition.closed or locked(event))


def locked(event: Event) -> bool:
    """A championship's rounds share their terms, so one round never changes them alone."""
    return event.championship_id is not None or event.entries.exists()


def open_course(event: Event) -> Competition:
    """After the close: the same nine holes as an ordinary shared course."""
    competition = event.competition
    if not competition.closed:
        raise Conflict("not_closed", "This course can be played freely once the event closes.")
    with changing(event.club):
        shared = competition.course.competitions.filter(kind=Competition.Kind.SHARED).first()
        return shared or competitions.create(competition.course, name=event.name, undo=Undo.FREE)


def checked(terms: Terms) -> Terms:
    for name, moment in (("opens", terms.opens), ("closes", terms.closes)):
        if moment.year not in _YEARS:
            raise Refusal("bad_window", f"Check the year in which it {name}.", field=name)
    # In UTC, since two times in one zone compare by the clock's face, even across a clock change.
    opens, closes = terms.opens.astimezone(UTC), terms.closes.astimezone(UTC)
    if closes <= opens:
        raise Refusal("bad_window", "An event must close after it opens.", field="closes")
    if terms.sealed and terms.deals:
        message = "Nobody may know a sealed course’s numbers. Clear them, or choose an open course."
        raise Refusal("bad_deals", message, field="deals")
    return replace(terms, name=competitions.clean_title(terms.name), opens=opens, closes=closes)


def draw_course(terms: Terms) -> Course:
    if terms.deals is None:
        deals = pick_deals(
            terms.rules, sealed=terms.sealed, difficulty=terms.difficulty, clearable=terms.clearable
        )
    elif "/c/" in terms.deals:
        deals = _deals_at(terms.deals)
    else:
        deals = competitions.read_deals(terms.deals)
    return competitions.lay_out(deals, terms.rules)


def save(event: Event, terms: Terms, course: Course) -> Event:
    """Call inside `changing`."""
    if course.pk is None:
        course.save()
        # The designer's promise holds only for a course that it picked.
        event.difficulty = (terms.deals is None and terms.difficulty) or ""
        event.clearable = terms.deals is None and terms.clearable
    competition = event.competition if event.pk else Competition(kind=Competition.Kind.EVENT)
    competition.course = course
    for name in ("name", "opens", "closes", "undo", "hints", "sealed"):
        setattr(competition, name, getattr(terms, name))
    competition.save()
    event.competition = competition
    for name in ("format", "net", "walk_ins", "season", "double"):
        setattr(event, name, getattr(terms, name))
    event.save()
    return event


def _fixed(terms: Terms) -> tuple[object, ...]:
    return *terms.course_inputs, terms.undo, terms.hints, terms.format, terms.net


def _still_on(event: Event) -> Competition:
    competition = event.competition.locked()
    if competition.cancelled:
        raise Conflict("cancelled", "This event was cancelled.")
    if competition.closed:
        raise Conflict("closed", "This event has closed, and its result stands.")
    return competition


def _keep_rounds_apart(event: Event, terms: Terms) -> None:
    for other in lines.rounds_of(event.championship) if event.championship else []:
        theirs, order = Terms.of(other), (other.round_number or 0) - (event.round_number or 0)
        if (order < 0 and terms.opens < theirs.closes) or (
            order > 0 and terms.closes > theirs.opens
        ):
            message = f"That would overlap round {other.round_number}. Move that round first."
            raise Conflict("bad_window", message, field="closes")


def _deals_at(link: str) -> tuple[int, ...]:
    code = re.split(r"[^\w-]", link.partition("/c/")[2])[0]
    try:
        source = competitions.find(code)
    except NotFound:
        raise Refusal(
            "bad_deals", "No course on this server has that link.", field="deals"
        ) from None
    if source.secret:
        raise Refusal("bad_deals", "That course is sealed until it closes.", field="deals")
    return source.course.deals
