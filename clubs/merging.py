"""Making one member of two. What has been decided stays decided."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from clubs import members
from clubs.locking import changing, refresh_boards
from clubs.models import Entry, Event, Member, record
from common.codes import new_secret
from common.errors import Conflict
from courses import cards
from courses.models import Status
from players import sockets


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
            members.require_an_organiser(keep.club)


def absorb(actor: Member, keep: Member, duplicate: Member) -> None:
    """Call inside `changing`."""
    record(actor, "merged", duplicate, into=keep)
    moving = members.cards_of(duplicate.entries.all())
    if duplicate.has_account:
        # An account's past rounds are its private history, and stay in it.
        moving = moving.filter(Q(status=Status.PLAYING) | Q(player=keep.player_id or 0))
    moving_ids = list(moving.values_list("pk", flat=True))

    _strike_second_attempts(actor, keep, duplicate)
    duplicate.results.filter(event__in=_undecided(keep)).update(counts_for=keep)
    duplicate.entries.update(member=keep)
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
    members.hand_over_cards(keep, members.cards_of(keep.entries.all()).filter(pk__in=moving_ids))
    refresh_boards(keep.club)


def _undecided(member: Member) -> QuerySet[Event]:
    """The club's events, but for those of a season or a championship that is over."""
    events = member.club.events
    to_come = events.filter(competition__closes__gt=timezone.now(), competition__cancelled=False)
    return events.filter(
        Q(season=None) | Q(season__in=to_come.values("season")),
        Q(championship=None) | Q(championship__in=to_come.values("championship")),
    )


def _strike_second_attempts(actor: Member, keep: Member, duplicate: Member) -> None:
    """They stay on the board as withdrawn, since the first card may have profited by them."""
    both = Entry.objects.filter(member__in=[keep, duplicate])
    for second in both.filter(card__in=cards.unrank_seconds(members.cards_of(both))):
        record(actor, "brought to light a second attempt by", keep, second.event)
        if second.disqualified_for:
            clean = both.filter(event=second.event, disqualified_for="")
            clean.update(disqualified_for=second.disqualified_for)


def _retire(duplicate: Member, keep: Member) -> None:
    """The row stays, for the log and for the seasons that it finished."""
    if duplicate.player_id:
        sockets.doubt(duplicate.player_id)
    duplicate.former_player, duplicate.player = duplicate.player, None
    duplicate.status, duplicate.merged_into = Member.Status.MERGED, keep
    duplicate.organiser, duplicate.link, duplicate.calendar = False, None, new_secret()
    duplicate.save()
