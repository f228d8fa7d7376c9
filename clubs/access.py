"""Who may see what. To anyone but an active member, a club and all in it do not exist."""

from collections.abc import Collection
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Championship, Event, Events, Knockout, Member, Season
from common.errors import Forbidden, NotFound
from common.prepared import Prepared, query_time
from players.models import Player

_Contest = TypeVar("_Contest", Event, Season, Championship, Knockout)


def in_club(player: Player | int, code: str) -> Member:
    return _found(player, _membership_by_code.first(_id(player), _plain(code)))


def at_event(player: Player | int, code: str) -> tuple[Member, Event]:
    return _at(player, _event.first(_plain(code)))


def at_championship(player: Player | int, code: str) -> tuple[Member, Championship]:
    return _at(player, Championship.objects.filter(code=_plain(code)).first())


def at_knockout(player: Player | int, code: str) -> tuple[Member, Knockout]:
    return _at(player, Knockout.objects.filter(code=_plain(code)).first())


def in_season(player: Player | int, code: str) -> tuple[Member, Season]:
    return _at(player, Season.objects.filter(code=_plain(code)).first())


def _at(player: Player | int, contest: _Contest | None) -> tuple[Member, _Contest]:
    member = _found(player, _membership.first(_id(player), contest.club_id) if contest else None)
    assert contest
    contest.club = member.club
    return member, contest


@Prepared
def _event(code: str) -> Events:
    return Event.objects.select_related("competition__course").filter(competition__code=code)


@Prepared
def _membership(player_id: int, club_id: int) -> QuerySet[Member]:
    return memberships(player_id).select_related("club").filter(club=club_id)


@Prepared
def _membership_by_code(player_id: int, code: str) -> QuerySet[Member]:
    return memberships(player_id).select_related("club").filter(club__code=code)


def organiser(member: Member) -> Member:
    if not member.organiser:
        raise Forbidden("not_organiser", _("Only one of the club’s organisers can do that."))
    return member


def fellow(member: Member, member_id: int) -> Member:
    members = member.club.members.select_related("player")
    found = members.filter(pk=member_id, merged_into=None).first()
    if found is None:
        raise NotFound(_("This club has no such member."))
    return found


def memberships(player: Player | int) -> QuerySet[Member]:
    return Member.objects.active().filter(player=player)


@Prepared
def open_events(player_id: int) -> Events:
    """With those that are held for a start together."""
    begun = Q(competition__opens__lte=query_time()) | Q(competition__together=True)
    events = Event.objects.still_on().filter(begun, club__in=memberships(player_id).values("club"))
    return events.select_related("club", "competition").order_by("competition__closes")[:20]


def still_members(claims: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    """The (player, club) pairs that hold."""
    return set(_clubs_of([player for player, _club in claims]))


@Prepared
def _clubs_of(players: list[int]) -> QuerySet[Member, tuple[int, int]]:
    return Member.objects.active().filter(player__in=players).values_list("player", "club")


def _id(player: Player | int) -> int:
    return player if isinstance(player, int) else player.pk


def _found(player: Player | int, member: Member | None) -> Member:
    if member is None:
        raise NotFound(
            _(
                "There is nothing here for you. "
                "Clubs are private: ask an organiser for the join link."
            )
        )
    if isinstance(player, Player):
        member.player = player
    return member


def _plain(code: str) -> str:
    # PostgreSQL raises on a NUL where it should find nothing.
    return code.lower() if code.isprintable() else ""
