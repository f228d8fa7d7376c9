"""An organiser runs a club night: starts it, holds it for a start together, and extends it."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.events import planning
from clubs.events.terms import Terms, checked
from clubs.locking import changing
from clubs.models import Club, Event, Events, Member
from common.errors import Conflict
from common.languages.formats import date_text
from common.prepared import Prepared
from common.text import numbered
from courses.models import Competition
from golfengine import Rules, Undo

LENGTH = timedelta(hours=3)
EXTRA = timedelta(minutes=15)
COUNTDOWN = timedelta(seconds=10)
# A hold that is forgotten ends by itself.
_LONGEST_HOLD = timedelta(hours=3)
_LONGEST_EVENING = timedelta(hours=12)


def tonight(club: Club) -> Event | None:
    """The club night that is on, or about to be."""
    if event := _tonight.first(club.pk, timezone.now() + _LONGEST_HOLD):
        event.club = club
    return event


@Prepared
def _tonight(club_id: int, soon: datetime) -> Events:
    # A second event beside a league's own evening would not count, and would split the room.
    for_the_room = Q(walk_ins=True) | Q(season__isnull=False)
    return _evenings(club_id, soon).filter(for_the_room).in_order()[:1]


def start(organiser: Member) -> Event:
    """Asking again, from any device, gives the same night."""
    club = organiser.club
    if event := tonight(club):
        return event
    terms = checked(_like_the_last(club))
    (course,) = planning.draw_courses(organiser, [terms])
    with changing(club):
        return tonight(club) or planning.save(Event(club=club), terms, course)


def is_held(competition: Competition) -> bool:
    return competition.together and competition.upcoming and not competition.cancelled


def start_can_move(event: Event) -> bool:
    """Only this evening's: its close moves too, and a hold must never bring it forward."""
    evenings = _evenings(event.club_id, timezone.now() + _LONGEST_HOLD)
    return evenings.filter(pk=event.pk, entries=None).exists()


def hold(organiser: Member, event: Event) -> None:
    with changing(event.club, event):
        if not is_held(event.competition):
            _open_in(organiser, event, _LONGEST_HOLD, held=True)


def release(organiser: Member, event: Event) -> None:
    """Begin the countdown. Asking again changes nothing."""
    with changing(event.club, event):
        if Terms.of(event).opens > timezone.now() + COUNTDOWN:
            _open_in(organiser, event, COUNTDOWN, held=False)


def extend(organiser: Member, event: Event) -> None:
    terms = Terms.of(event)
    planning.change(organiser, event, replace(terms, closes=terms.closes + EXTRA))


def _open_in(organiser: Member, event: Event, wait: timedelta, *, held: bool) -> None:
    """The players keep all their time."""
    if not start_can_move(event):
        raise Conflict("terms_locked", _("It is too late to move the start."))
    terms, opens = Terms.of(event), timezone.now() + wait
    closes = opens + (terms.closes - terms.opens)
    planning.change(organiser, event, replace(terms, opens=opens, closes=closes))
    Competition.objects.filter(pk=event.competition_id).update(together=held)


def _evenings(club_id: int, soon: datetime) -> Events:
    single = Event.objects.still_on().filter(club=club_id, knockout=None, championship=None)
    latest = F("competition__opens") + _LONGEST_EVENING
    return single.filter(competition__opens__lte=soon, competition__closes__lte=latest)


def _like_the_last(club: Club) -> Terms:
    """The last club night, or else the last event. Its course, note and double points stay its."""
    now = timezone.now()
    begun = club.events.not_cancelled().filter(knockout=None, competition__opens__lte=now)
    last = begun.order_by("-walk_ins", "-competition__opens", "-id").first()
    terms = Terms.of(last) if last else Terms("", now, now, Rules(club.rules), Undo(club.undo))
    # A series has its own weeks, and no room for another.
    counts = terms.season and not (terms.season.ended or terms.season.series)
    return replace(
        terms,
        name=_free_name(club),
        opens=now,
        closes=now + LENGTH,
        sealed=True,
        deals=None,
        walk_ins=True,
        season=terms.season if counts else None,
        double=False,
        note="",
    )


def _free_name(club: Club) -> str:
    today = timezone.localtime(timezone=club.zone)
    name = _("Club night, %(day)s") % {"day": date_text(today, "day")}
    recent = club.events.not_cancelled().filter(competition__created__gt=today - timedelta(days=1))
    taken = set(recent.values_list("competition__name", flat=True))
    return next(it for n in count(1) if (it := numbered(name, n)) not in taken)
