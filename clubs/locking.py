"""One change to a club at a time, after whatever closed before it has been settled."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from clubs import settling
from clubs.knockouts import advancing
from clubs.models import Club, Event, Knockout
from common import due
from common.errors import NotFound
from common.prepared import Prepared, query_time
from courses import changes
from courses.models import Competition
from inbox import alarms
from inbox.models import Alarm
from players.accounts import lock_player
from players.models import Player


@contextmanager
def changing(club: Club, *rows: Model, player: Player | None = None) -> Iterator[None]:
    """Runs alone, with `rows` read afresh.

    Locks are always taken in one order: the player, the club, a competition, its cards.
    """
    if not connection.in_atomic_block:
        due.settle()
    with transaction.atomic():
        if player:
            lock_player(player)
        _lock(club)
        # Something may have closed, or been played, while this waited for the lock.
        for event in settling.overdue(club):
            settling.settle(event)
        for knockout in _behind(club.pk):
            advancing.advance(knockout)
        try:
            for row in rows:
                row.refresh_from_db()
        except ObjectDoesNotExist:
            message = _("There is nothing at this address. Check that the link is whole.")
            raise NotFound(message) from None
        yield
        # An event that this has opened is announced with it.
        if ringing := _alarms_due(club.pk):
            alarms.ring_all_due(pk__in=ringing)


def settle_event(competition: Competition) -> None:
    for club in Club.objects.filter(events__competition=competition, events__result_stored=False):
        with transaction.atomic():
            _lock(club)
            for event in settling.overdue(club):
                settling.settle(event)
                if event.competition_id == competition.pk:
                    break


def advance_knockouts() -> None:
    """A move can decide a match, long before its round closes."""
    for club in Club.objects.filter(knockouts__in=advancing.behind()).distinct():
        alone = due.failing_alone("A knockout of club %s could not advance", club.pk)
        # In a transaction, `changing` catches up with its own club alone.
        with alone, transaction.atomic(), changing(club):
            pass


def refresh_boards(club: Club) -> None:
    changes.announce(*_without_a_result(club.pk))


def _lock(club: Club) -> None:
    if not _locked(club.pk):
        raise Club.DoesNotExist


@Prepared
def _locked(club_id: int) -> QuerySet[Club, int]:
    locked = Club.objects.select_for_update(no_key=True).filter(pk=club_id)
    return locked.values_list("pk", flat=True)


@Prepared
def _behind(club_id: int) -> QuerySet[Knockout]:
    return advancing.behind().filter(club=club_id)


@Prepared
def _alarms_due(club_id: int) -> QuerySet[Alarm, int]:
    ours = Event.objects.filter(club=club_id).values("competition")
    return Alarm.objects.filter(at__lte=query_time(), about__in=ours).values_list("pk", flat=True)


@Prepared
def _without_a_result(club_id: int) -> QuerySet[Event, int]:
    events = Event.objects.filter(club=club_id, result_stored=False)
    return events.values_list("competition", flat=True)
