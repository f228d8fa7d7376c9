"""Whose turn it is at a tablet's browser: the last to confirm their name, until the list returns.

The page goes back to the list when nobody touches it. A tablet that was closed or put to sleep
cannot, so a turn also lapses here unless the page keeps saying that someone is there.
"""

from datetime import timedelta

from django.utils import timezone

from clubs.models import Member, Tablet
from players import logins

IDLE = timedelta(minutes=2)
# A page reports a touch at most this often.
REPORTED_EVERY = timedelta(seconds=15)


def whose(tablet: Tablet) -> int | None:
    """A member's id."""
    lapsed = tablet.last_used < timezone.now() - IDLE - 2 * REPORTED_EVERY
    return None if lapsed else tablet.member_id


def give(tablet: Tablet, member: Member | None) -> None:
    before = tablet.member
    if before or member:
        Tablet.objects.filter(pk=tablet.pk).update(member=member, last_used=timezone.now())
    if before and before.player_id:
        logins.changed(before.player_id)
    tablet.member = member


def note_use(tablet: Tablet) -> None:
    same_turn = Tablet.objects.filter(pk=tablet.pk, member=tablet.member_id)
    same_turn.update(last_used=timezone.now())
