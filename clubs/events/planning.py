"""An organiser's say over an event: making, changing, closing and cancelling it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log, settling
from clubs.events import teams
from clubs.events.terms import (
    KEPT_ON_COMPETITION,
    KEPT_ON_EVENT,
    Terms,
    checked,
    draw_course,
    shifted,
)
from clubs.locking import changing
from clubs.models import Championship, Event, Knockout, Member
from common.errors import Conflict, Refusal
from common.limits import rates
from courses import cards, changes, competitions, policies
from courses.models import Competition, Course, Note
from golfengine import Undo
from players import repeats

EXTENDED = log.Action("extended", gettext_lazy("%(actor)s extended %(event)s"))
SHORTENED = log.Action("shortened", gettext_lazy("%(actor)s shortened %(event)s"))
CHANGED = log.Action("changed", gettext_lazy("%(actor)s changed %(event)s"))
CANCELLED = log.Action("cancelled", gettext_lazy("%(actor)s cancelled %(event)s"))
RESTORED = log.Action("restored", gettext_lazy("%(actor)s put %(event)s back on"))

_LAST_MOMENT = timedelta(seconds=1)
# A form has no seconds, so the present minute means now.
_JUST_NOW = timedelta(minutes=1)


def create(organiser: Member, terms: Terms) -> Event:
    terms = checked(terms)
    (course,) = draw_courses(organiser, [terms])
    with changing(organiser.club):
        return repeats.made(save(Event(club=organiser.club), terms, course))


def change(organiser: Member, event: Event, terms: Terms) -> None:
    """Only where `terms` differ from `event` as the caller read it."""
    terms, seen = checked(terms), Terms.of(event)
    asked = {name: value for name, value in vars(terms).items() if value != getattr(seen, name)}
    drawn = draw_course(terms) if terms.course_inputs != seen.course_inputs else None
    with changing(organiser.club, event):
        event.competition = _still_on(event)
        before, now = Terms.of(event), timezone.now()
        if drawn and before.course_inputs != seen.course_inputs:
            raise Conflict("changed", _("Someone else has just changed the course. Try again."))
        terms, course = checked(replace(before, **asked)), drawn or event.competition.course
        # Readers see the old close until this commits, and would be shown the numbers at it.
        if before.closes - now < _LAST_MOMENT:
            raise Conflict("closed", _("This event is closing, and its result stands."))
        if terms.closes <= now - _JUST_NOW:
            raise Refusal("in_the_past", _("That closing time has already passed."), field="closes")
        terms = replace(terms, closes=max(terms.closes, now))
        _keep_what_is_locked(event, before, terms)
        if event.championship:
            _keep_rounds_apart(event.championship, event, terms)
        if event.knockout:
            _close_earlier_rounds(event.knockout, event, terms)
            _move_later_rounds(event.knockout, event, before, terms)
        # Giving it a time to open ends a hold for a start together.
        event.competition.together &= terms.opens == before.opens
        save(event, terms, course)
        if terms != before:
            only_the_close = terms == replace(before, closes=terms.closes)
            moved = EXTENDED if terms.closes > before.closes else SHORTENED
            (moved if only_the_close else CHANGED).record(organiser, event=event)
            announce_revision(event)


def close_now(organiser: Member, event: Event) -> None:
    if event.competition.upcoming:
        raise Conflict("not_open", _("This event has not opened yet."))
    change(organiser, event, replace(Terms.of(event), closes=timezone.now()))


def cancel(organiser: Member, event: Event) -> None:
    if event.knockout:
        message = _("A knockout needs all its rounds. Extend this one, or award its matches.")
        raise Conflict("knockout_round", message)
    with changing(organiser.club, event):
        event.competition = competition = _still_on(event)
        competition.cancelled = True
        competition.save(update_fields=["cancelled"])
        cards.withdraw(competition.cards.all(), Note.CANCELLED)
        CANCELLED.record(organiser, event=event)
        announce_revision(event)
        if event.championship:
            _drop_needless_cut(event.championship)
        settling.carry_forward(event)


def restore(organiser: Member, event: Event) -> None:
    with changing(organiser.club, event):
        event.competition = event.competition.locked()
        if not restorable(event):
            raise Conflict("cancelled", _("This event cannot be put back on. Copy it instead."))
        event.competition.cancelled = False
        event.competition.save(update_fields=["cancelled"])
        RESTORED.record(organiser, event=event)
        announce_revision(event)


def restorable(event: Event) -> bool:
    """Not once anyone has seen its cards, nor in a championship, which has closed the gap."""
    competition = event.competition
    return competition.cancelled and not (competition.closed or locked(event))


def locked(event: Event) -> bool:
    """Rounds share their terms, so one round never changes them alone."""
    return event.round_of is not None or event.entries.exists()


def open_course(event: Event) -> Competition:
    """After the close: the same nine holes as an ordinary shared course."""
    competition = event.competition
    if not competition.closed:
        raise Conflict("not_closed", _("This course can be played freely once the event closes."))
    with changing(event.club):
        shared = competition.course.competitions.filter(policies.where(among_friends=True)).first()
        return shared or competitions.create(competition.course, name=event.name, undo=Undo.FAIR)


def draw_courses(organiser: Member, planned: Sequence[Terms]) -> list[Course]:
    """Before the club is locked, since the designer takes its time."""
    rates.NEW_EVENTS.spend(organiser.player_id, len(planned))
    return [draw_course(terms) for terms in planned]


def save(event: Event, terms: Terms, course: Course) -> Event:
    """Call inside `changing`."""
    if course.pk is None:
        course.save()
        # The designer's promise holds only for a course that it picked.
        event.difficulty = (terms.deals is None and terms.difficulty) or ""
        event.clearable = terms.deals is None and terms.clearable
    competition = event.competition if event.pk else Competition(kind=Competition.Kind.EVENT)
    competition.course = course
    for name in KEPT_ON_COMPETITION:
        setattr(competition, name, getattr(terms, name))
    competition.save()
    event.competition, joins_a_season = competition, terms.season != event.season
    for name in KEPT_ON_EVENT:
        setattr(event, name, getattr(terms, name))
    if joins_a_season and event.pk:
        event.week = None
    event.save()
    if joins_a_season and terms.season and terms.season.team_count:
        teams.copy_from(terms.season, event)
    return event


def announce_revision(*events: Event) -> None:
    Event.objects.filter(pk__in=[event.pk for event in events]).mark_revised()
    changes.announce(*(event.competition_id for event in events))


def _still_on(event: Event) -> Competition:
    competition = event.competition.locked()
    if competition.cancelled:
        raise Conflict("cancelled", _("This event was cancelled."))
    if competition.closed:
        raise Conflict("closed", _("This event has closed, and its result stands."))
    return competition


def _keep_what_is_locked(event: Event, before: Terms, terms: Terms) -> None:
    if locked(event) and terms.conditions_of_play != before.conditions_of_play:
        raise Conflict("terms_locked", _("The terms locked when the first player started."))
    if not event.entries.exists():
        return
    if (terms.season, terms.double) != (before.season, before.double):
        message = _("What it counts for locked when the first player started.")
        raise Conflict("terms_locked", message)
    if terms.opens != before.opens:
        message = _("Play has started, so only the close can be moved.")
        raise Conflict("terms_locked", message, field="opens")


def _keep_rounds_apart(championship: Championship, event: Event, terms: Terms) -> None:
    rounds = championship.events.rounds()
    earlier = rounds.filter(
        round_number__lt=event.round_number, competition__closes__gt=terms.opens
    )
    later = rounds.filter(round_number__gt=event.round_number, competition__opens__lt=terms.closes)
    if other := earlier.first() or later.first():
        message = _("That would overlap round %(round)s. Move that round first.")
        raise Conflict("bad_window", message % {"round": other.round_number}, field="closes")


def _close_earlier_rounds(knockout: Knockout, event: Event, terms: Terms) -> None:
    """One whose matches are all decided need not outlast the round after it."""
    earlier = knockout.events.rounds().filter(round_number__lt=event.round_number)
    outlasting = earlier.filter(competition__closes__gt=terms.closes)
    if outlasting.filter(matches__result="").exists():
        message = _("A round cannot close before the one that it follows.")
        raise Conflict("bad_window", message, field="closes")
    for round_ in outlasting:
        round_.competition.closes = terms.closes
        round_.competition.save(update_fields=["closes"])
        announce_revision(round_)


def _move_later_rounds(knockout: Knockout, event: Event, before: Terms, terms: Terms) -> None:
    """Extending a round of a knockout takes no time from the rounds after it."""
    rounds = knockout.events.rounds()
    if terms.closes > before.closes:
        # Times in one zone add and subtract by the clock's face, so 20:00 stays 20:00.
        zone, later = event.club.zone, rounds.filter(round_number__gt=event.round_number)
        extra = terms.closes.astimezone(zone) - before.closes.astimezone(zone)
        for round_ in later:
            moved = shifted(Terms.of(round_), extra, zone)
            round_.competition.closes = max(moved.closes, terms.closes)
            if round_.competition.upcoming:
                round_.competition.opens = moved.opens
            round_.competition.save(update_fields=["opens", "closes"])
        later.mark_revised()


def _drop_needless_cut(championship: Championship) -> None:
    """If every round after the cut is cancelled, there was no cut."""
    later = championship.events.rounds().filter(round_number__gt=championship.cut_after or 0)
    if not later.exists():
        championship.cut_after, championship.cut_size, championship.cut_made = None, None, False
        championship.save(update_fields=["cut_after", "cut_size", "cut_made"])
