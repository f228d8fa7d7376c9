"""A place in a group, moving to another player with the daily rounds played for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common import due
from common.errors import Conflict, NotFound
from common.personal import links
from common.text import isolate
from courses import cards, owners
from courses.models import Competition, FormerOwner, Scorecard, Scorecards
from friends.groups import membership, results
from friends.groups.models import GroupMember, GroupMembers
from friends.groups.player_changes import give_place
from inbox import kinds, shut_out
from inbox.kinds import Kind
from inbox.models import Message
from players.accounts import lock_player
from players.models import Player

# For this long a maker who was vouched for can be undone, and can neither remove nor vouch.
TRIAL = timedelta(days=7)


def move(member: GroupMember, player: Player) -> None:
    """Call inside `changing`, with both players locked. `player` has no place in the group."""
    before = member.player
    assert before, "someone who is present has a player"
    membership.require_room_for_a_group(player)
    rounds = _daily_rounds(before)
    if member.maker:
        member.on_trial_until = timezone.now() + TRIAL
        MAKER_MOVED.sent(member).filter(player=before).delete()
        moved = {"cards": list(rounds.values_list("pk", flat=True))}
        MAKER_MOVED.send([before.pk], member, parameters=moved)
    else:
        shut_out.tell(PLACE_MOVED, before.pk, member, "lost")
    _hand_over(rounds, player, before)
    give_place(member, player, member.since)


def undo(maker: Player, member_id: int) -> GroupMember:
    """The maker whom someone claimed to be takes the place back."""
    gone = NotFound(_("That can no longer be undone."))
    member = _taken_from(maker).filter(pk=member_id).first()
    if member is None:
        raise gone
    claims = MAKER_MOVED.sent(member).filter(at__gt=timezone.now() - TRIAL).order_by("id")
    theirs = claims.filter(player=maker)
    # By now they may have moved on, with a place in another group.
    moved = theirs.values_list("parameters", flat=True).first() or {"cards": []}
    rounds = Scorecard.objects.filter(pk__in=moved["cards"]).exclude(player=maker)
    holders = Player.objects.filter(pk__in=rounds.values("player"))
    with _changing(member, maker, member.player, *holders):
        if (told := theirs.first()) is None:
            raise gone
        _hand_over(rounds, maker, *holders.all())
        member.group.members.update(maker=False, on_trial_until=None)
        # Whoever this maker took it from has the rest of their own week.
        earlier = claims.filter(pk__lt=told.pk).last()
        member.on_trial_until = earlier.at + TRIAL if earlier else None
        member.status, member.maker = GroupMember.Status.PRESENT, True
        give_place(member, maker, member.since)
        kinds.withdraw(claims.filter(pk__gte=told.pk))
    return member


def in_order_of_keeping(me: GroupMember, *two: GroupMember) -> list[GroupMember]:
    """The maker's own place carries on, or else an account's, or else the older."""
    return sorted(two, key=lambda m: (m != me, not (m.player and m.player.username), m.joined))


def plan_merge(me: GroupMember, kept: GroupMember, gone: GroupMember) -> list[str]:
    due.settle()
    with links.rolled_back():
        fresh = GroupMember.objects.in_bulk([kept.pk, gone.pk])
        return merge(me, fresh[kept.pk], fresh[gone.pk])


def merge(
    me: GroupMember, kept: GroupMember, gone: GroupMember, agreed: str | None = None
) -> list[str]:
    """One place of two. Returns a sentence for each result that it changes."""
    due.settle()
    with _changing(kept, kept.player, gone.player):
        for member in (me, gone):
            member.refresh_from_db()
        membership.require_full_maker(me)
        if kept == gone or not (kept.present and gone.present and kept.player and gone.player):
            raise Conflict("same_member", _("Choose two different people."))
        before = gone.player
        changes = _hand_over(_daily_rounds(before), kept.player, before)
        if agreed not in (None, links.signature(changes)):
            raise Conflict("check_again", _("Nothing has changed yet. Check again what would."))
        give_place(gone, kept.player, kept.group.open_from)
        shut_out.tell(PLACE_MOVED, before.pk, kept, "merged")
    return changes


@contextmanager
def _changing(member: GroupMember, *players: Player | None) -> Iterator[None]:
    with transaction.atomic():
        for player in sorted(filter(None, players), key=lambda each: each.pk):
            lock_player(player)
        with membership.changing(member.group, member):
            yield


def _daily_rounds(player: Player) -> Scorecards:
    return player.cards.filter(competition__in=Competition.objects.dailies())


def _hand_over(rounds: Scorecards, player: Player, *holders: Player) -> list[str]:
    """The rounds go on counting wherever they counted, and nobody who had one gets a second."""
    for before in holders:
        results.hold(list(membership.places_of(before).select_related("group")))
    changes = owners.keep_one_card_each(rounds | _daily_rounds(player))
    cards.announce(rounds.on_open_boards())
    attempts = rounds.on_open_boards().filter(ranked=True).exclude(player=None)
    FormerOwner.objects.bulk_create(
        [FormerOwner(card=card, player_id=card.player_id) for card in attempts],
        ignore_conflicts=True,
    )
    rounds.update(player=player)
    return [change.sentence() for change in changes]


def _taken_from(reader: Player) -> GroupMembers:
    places = GroupMember.objects.exclude(player=reader).select_related("group", "player")
    return places.filter(on_trial_until__gt=timezone.now())


def _maker_moved(member: GroupMember, message: Message) -> tuple[str, str]:
    text = _("Someone on a new device says they are you, and now runs %(group)s in your place.")
    return text % {"group": isolate(member.group.name)}, "/"


PLACE_MOVED = Kind[GroupMember](
    "group_place_moved",
    lambda reader: GroupMember.objects.present().exclude(player=reader).select_related("group"),
    lambda member, message: shut_out.words(message, member.group.name),
    shut_out.BANNER,
)
MAKER_MOVED = Kind[GroupMember](
    "maker_moved", _taken_from, _maker_moved, "friends/groups/_maker_moved.html"
)
