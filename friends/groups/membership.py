"""Making a group, coming and going, and what its maker may change."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import due, lookalikes, text
from common.codes import new_secret
from common.errors import Conflict, Forbidden, NotFound, Refusal
from common.limits.rates import Limit
from courses import competitions
from friends import player_news
from friends.groups import closing, results
from friends.groups.days import DAY
from friends.groups.models import Group, GroupMember, GroupMembers
from golfengine.scoring.par import HOLES, SHORT_HOLES
from players import logins, repeats
from players.accounts import lock_player
from players.models import Player

MOST_MEMBERS = 50
MOST_GROUPS = 20
NEW_GROUPS = Limit(
    "new_groups", 10, gettext_lazy("Too many new groups in an hour: the limit is %(most)s.")
)


def places_of(player: Player | int) -> GroupMembers:
    return GroupMember.objects.present().filter(player=player)


def group_mates(player_id: int) -> set[int]:
    """The other players who are now in any group with this one."""
    mates = GroupMember.objects.present().filter(group__in=places_of(player_id).values("group"))
    return set(mates.values_list("player", flat=True)) - {player_id}


def in_group(player: Player, code: str) -> GroupMember:
    """To anyone but a member, a group does not exist."""
    places = player.group_places.select_related("group", "player")
    member = places.filter(group__code=code.lower()).first() if code.isprintable() else None
    if member and member.status == GroupMember.Status.REMOVED:
        raise NotFound(_removed())
    if not (member and member.present):
        raise _not_yours()
    return member


def invited_to(invite: str) -> Group:
    group = Group.objects.filter(invite=invite.lower()).first() if invite.isprintable() else None
    if group is None:
        raise NotFound(_("This link no longer opens a group. Ask whoever sent it for a new one."))
    return group


def fellow(me: GroupMember, member_id: int) -> GroupMember:
    others = me.group.members.present().exclude(pk=me.pk).select_related("player")
    if member := others.filter(pk=member_id).first():
        return member
    raise NotFound(_("This group has no such member."))


def require_maker(me: GroupMember) -> None:
    if not me.maker:
        raise Forbidden("not_maker", _("Only the player who runs this group can do that."))


def require_full_maker(me: GroupMember) -> None:
    require_maker(me)
    if me.on_trial:
        message = _("A new device has to run the group for a week before it can do that.")
        raise Forbidden("on_trial", message)


def named(group: Group, name: str, besides: Player | None) -> GroupMember | None:
    """The member whom this name could be taken for."""
    members = group.members.present().filter(player__is_active=True).select_related("player")
    others = [member for member in members.order_by("joined") if member.player != besides]
    like = lookalikes.Names(member.name for member in others).like(name)
    return next((member for member in others if member.name == like), None)


@contextmanager
def changing(group: Group, *members: GroupMember, player: Player | None = None) -> Iterator[None]:
    """One change to a group at a time, with `members` read afresh. The player is locked first."""
    if not connection.in_atomic_block:
        due.settle()
    with transaction.atomic():
        if player:
            lock_player(player)
        try:
            group.refresh_from_db(from_queryset=Group.objects.select_for_update())
            for member in members:
                member.refresh_from_db()
                member.group = group
        except (Group.DoesNotExist, GroupMember.DoesNotExist):
            raise _not_yours() from None
        begin_change([group])
        if player:
            player_news.announce(player.pk)
        yield
        # It goes with its last member.
        if group.pk:
            closing.follow([group])


def begin_change(locked: Collection[Group]) -> None:
    # A day may have closed while this waited for the lock.
    closing.close_due(locked)
    # Their daily rooms list whoever shares a group with them.
    present = GroupMember.objects.present().filter(group__in=locked)
    player_news.announce(*present.values_list("player", flat=True))


def create(
    player: Player, name: str, holes: int = HOLES, strokes: bool = False, day: date | None = None
) -> Group:
    """`day` is the player's date, here and for `join`."""
    name = text.clean(name, limit=text.TITLE_LENGTH)
    _check_holes(holes)
    with transaction.atomic():
        lock_player(player)
        require_room_for_a_group(player)
        NEW_GROUPS.spend(player.pk)
        # Due at once, which works out the first day that is open for its maker.
        due_now = {"open_from": competitions.open_dates()[0], "closes": timezone.now()}
        group = Group.objects.create(name=name, holes=holes, strokes=strokes, **due_now)
        group.members.create(player=player, maker=True, since=day or competitions.current_day())
        closing.follow([group])
        return repeats.made(group)


def join(group: Group, player: Player, day: date | None = None) -> GroupMember:
    """Joining again changes nothing, and someone who left takes up their old row."""
    with changing(group, player=player):
        member = group.members.filter(player=player).first()
        if member and member.present:
            return member
        if member and member.status == GroupMember.Status.REMOVED:
            raise Forbidden("removed", _removed())
        if group.members.present().count() >= MOST_MEMBERS:
            message = _("This group is full: the limit is %(most)s players.")
            raise Conflict("group_full", message % {"most": MOST_MEMBERS})
        require_room_for_a_group(player)
        member = member or GroupMember(group=group, player=player)
        member.status, member.since = GroupMember.Status.PRESENT, day or competitions.current_day()
        member.save()
        return member


def leave(me: GroupMember) -> None:
    with changing(me.group, me):
        if me.present:
            results.let_go(me)
            end_memberships([me], GroupMember.Status.LEFT)


def remove(me: GroupMember, member: GroupMember) -> None:
    with changing(me.group, me, member):
        require_full_maker(me)
        results.let_go(member)
        end_memberships([member], GroupMember.Status.REMOVED)


def rename(me: GroupMember, name: str) -> None:
    require_maker(me)
    Group.objects.filter(pk=me.group_id).update(name=text.clean(name, limit=text.TITLE_LENGTH))


def change_terms(me: GroupMember, holes: int, strokes: bool, today: date) -> date:
    """Returns the date on which it starts: tomorrow, unless someone is playing that already."""
    _check_holes(holes)
    with changing(group := me.group, me):
        require_maker(me)
        for day in competitions.open_dates():
            if group.open_from <= day <= today:
                competitions.daily(day)
        starts = today + DAY
        for each in results.open_days([group]):
            if each.started or each.terms.date <= today:
                each.terms.save()
                starts = max(starts, each.terms.date + DAY)
            elif each.terms.pk:
                each.terms.delete()
        group.holes, group.strokes, group.offer_short = holes, strokes, False
        group.save()
        return starts


def decline_short(me: GroupMember) -> None:
    require_maker(me)
    Group.objects.filter(pk=me.group_id).update(offer_short=False)


def change_invite(me: GroupMember) -> None:
    with changing(me.group, me):
        require_maker(me)
        Group.objects.filter(pk=me.group_id).update(invite=new_secret())
        removed = me.group.members.filter(status=GroupMember.Status.REMOVED)
        removed.update(status=GroupMember.Status.LEFT)


def end_memberships(members: Collection[GroupMember], status: GroupMember.Status) -> None:
    """Past days stand. A group passes to its longest-standing member, or goes with its last."""
    for member in members:
        member.status, member.maker = status, False
        if member.player_id:
            logins.changed(member.player_id)
    GroupMember.objects.bulk_update(members, ["status", "maker"])
    makers = find_makers(groups := [member.group for member in members])
    for group in groups:
        if group.pk not in makers:
            group.delete()


def find_makers(groups: Collection[Group]) -> dict[int, GroupMember]:
    """By group, of each that has members. It is a new one if nobody who can get in ran it."""
    present = GroupMember.objects.present().filter(group__in=groups)
    makers: dict[int, GroupMember] = {}
    for member in present.order_by("-player__is_active", "-maker", "joined", "pk"):
        makers.setdefault(member.group_id, member)
    present.filter(pk__in=[it.pk for it in makers.values() if not it.maker]).update(maker=True)
    return makers


def require_room_for_a_group(player: Player) -> None:
    if places_of(player).count() >= MOST_GROUPS:
        message = _("A player can be in at most %(most)s groups. Leave one first.")
        raise Conflict("too_many_groups", message % {"most": MOST_GROUPS})


def _check_holes(holes: int) -> None:
    if holes not in (SHORT_HOLES, HOLES):
        raise Refusal("bad_holes", _("A round is 3 holes or 9."), field="holes")


def _removed() -> str:
    return _("You were removed from this group, and need a new link to come back.")


def _not_yours() -> NotFound:
    return NotFound(_("There is nothing here for you. Ask someone in the group for its link."))
