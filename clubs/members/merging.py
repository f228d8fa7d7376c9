"""Making one member of two. What has been decided stays decided."""

from django.db.models import Q
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events import member_changes
from clubs.locking import changing, refresh_boards
from clubs.members import membership
from clubs.models import Member
from common.codes import new_secret
from common.errors import Conflict
from courses.models import Status
from players import logins

MERGED = log.Action("merged", gettext_lazy("%(actor)s merged %(member)s into %(into)s"))


def merge(organiser: Member, keep: Member, duplicate: Member) -> None:
    """`keep` carries on, with its name and its device."""
    with changing(organiser.club, keep, duplicate):
        if keep == duplicate or duplicate.merged_into_id:
            raise Conflict("same_member", "Choose two different members to merge.")
        if not keep.active:
            raise Conflict("not_a_member", f"{keep.name} is not a member now.")
        if duplicate.has_account and keep.player and not keep.has_account:
            message = f"{duplicate.name} has an account, so keep that record: merge from its page."
            raise Conflict("has_account", message)
        was_organiser = duplicate.organiser
        absorb(organiser, keep, duplicate)
        if was_organiser:
            membership.require_an_organiser(keep.club)


def absorb(actor: Member, keep: Member, duplicate: Member) -> None:
    """Call inside `changing`."""
    MERGED.record(actor, member=duplicate, into=keep)
    moving = membership.cards_of(duplicate.entries.all())
    if duplicate.has_account:
        # An account's past rounds are its private history, and stay in it.
        moving = moving.filter(Q(status=Status.PLAYING) | Q(player=keep.player_id or 0))
    moving_ids = list(moving.values_list("pk", flat=True))

    member_changes.merge(actor, keep, duplicate)
    duplicate.merged.update(merged_into=keep)
    own_figures = list(keep.starting_handicaps.values_list("rules", flat=True))
    duplicate.starting_handicaps.exclude(rules__in=own_figures).update(member=keep)
    keep.admissions.add(*duplicate.admissions.all())
    if duplicate.active:
        keep.joined = min(keep.joined, duplicate.joined)
        if keep.player is None and duplicate.player:
            keep.player, keep.link = duplicate.player, None
    keep.organiser |= duplicate.organiser and keep.has_account
    _retire(duplicate, keep)
    keep.save()
    membership.hand_over_cards(
        keep, membership.cards_of(keep.entries.all()).filter(pk__in=moving_ids)
    )
    refresh_boards(keep.club)


def _retire(duplicate: Member, keep: Member) -> None:
    """The row stays, for the log and for the seasons that it finished."""
    if duplicate.player_id:
        logins.changed(duplicate.player_id)
    duplicate.former_player, duplicate.player = duplicate.player, None
    duplicate.status, duplicate.merged_into = Member.Status.MERGED, keep
    duplicate.organiser, duplicate.link, duplicate.calendar = False, None, new_secret()
    duplicate.save()
