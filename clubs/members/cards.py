"""A member's cards, which follow the membership from one device to another."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Entry, Member
from common.errors import Conflict
from common.prepared import Prepared
from courses import owners
from courses.models import Scorecard, Scorecards, Status


def cards_of(entries: QuerySet[Entry]) -> Scorecards:
    return Scorecard.objects.filter(entry__in=entries)


def gather_cards(member: Member, *, all_of_them: bool = False) -> None:
    """Give the member's cards to their present player, under their present name."""
    if not _any_entry(member.pk):
        return
    # A merge leaves another account's past rounds in its private history.
    movable = Q(player__username=None) | Q(status=Status.PLAYING) | Q(player=member.player_id or 0)
    found = cards_of(member.entries.all()).filter(Q() if all_of_them else movable)
    found = found.exclude(player=None)
    moving = Scorecard.objects.filter(pk__in=list(found.values_list("pk", flat=True)))
    owners.relabel(moving, member.name)
    if member.player_id is None:
        return
    boards = moving.on_open_boards().filter(ranked=True).values("competition")
    own = Scorecard.objects.filter(entrant=member.player_id, ranked=True, competition__in=boards)
    if own.exclude(pk__in=moving).exists():
        message = _("That would give one player two cards in an event. Try again after it closes.")
        raise Conflict("two_cards", message)
    owners.hand_over(moving, member.player_id)


@Prepared
def _any_entry(member_id: int) -> QuerySet[Entry, int]:
    return Entry.objects.filter(member=member_id).values_list("pk", flat=True)[:1]
