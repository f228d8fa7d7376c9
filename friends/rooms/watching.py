"""Who may watch a round, and which of its holes."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.access import still_members
from common.errors import NotFound
from common.prepared import Prepared
from courses.models import Competition, Scorecard, Scorecards
from courses.policies import POLICIES
from friends import player_news
from friends.groups.membership import group_mates
from play.progress import State
from play.seat import Seat
from players.models import Player

_OWNERS_CONTROLS = ("can_undo", "can_redo", "key")


class Reason(StrEnum):
    """Why a hole is hidden."""

    AHEAD = "ahead"  # until the watcher has finished it
    SEALED = "sealed"
    PRIVATE = "private"


@dataclass(frozen=True, slots=True)
class View:
    """A round as stored, and what stands between it and one watcher."""

    owner: int
    state: State
    hidden_for: Reason | None
    holes_finished: int
    closes: datetime | None


def set_watchable(player: Player, watchable: bool) -> None:
    Player.objects.filter(pk=player.pk).update(watchable=watchable)
    player_news.announce(player.pk)


def may_follow(claims: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    """The (watcher, card) pairs where the watcher may have at least the hole and the score."""
    listed = _listed([card for _watcher, card in claims])
    cards = {card: (owner, POLICIES[kind], club) for card, owner, kind, club in listed}
    clubs = {card: club for card, (_owner, _policy, club) in cards.items() if club}
    members = still_members([(watcher, clubs[card]) for watcher, card in claims if card in clubs])
    mates = cache(group_mates)

    def allowed(watcher: int, card: int) -> bool:
        owner, policy, club = cards[card]
        if policy.members_only:
            return (watcher, club) in members
        return not policy.group_mates_only or watcher == owner or owner in mates(watcher)

    return {(watcher, card) for watcher, card in claims if card in cards and allowed(watcher, card)}


def find_card(watcher: int, card_id: int) -> Scorecard:
    card = _card.first(card_id)
    if card is None or not may_follow([(watcher, card_id)]):
        raise NotFound(_("There is no round here that you can watch."))
    return card


def read(watcher: int, card_id: int) -> View:
    card = find_card(watcher, card_id)
    assert card.player, "only a player's card can be followed"
    competition = card.competition
    own = _ranked_cards(competition.pk, watcher)
    holes = max((len(each.scores) for each in own), default=0)
    closes = None if competition.closed else competition.closes
    reason = None if card.player_id == watcher else _reason(competition, card.player)
    return View(card.player.pk, Seat(card, card.player.pk).state(), reason, holes, closes)


def message(state: State, hidden_for: Reason | None, holes_finished: int) -> dict[str, Any]:
    """The only way by which a watcher gets a card."""
    if hidden_for is None or (hidden_for is Reason.AHEAD and state["hole"] <= holes_finished):
        return {name: value for name, value in state.items() if name not in _OWNERS_CONTROLS}
    figures = {name: state[name] for name in ("hole", "score", "scores", "status")}
    return {"type": "hidden", **figures, "reason": hidden_for}


def _reason(competition: Competition, owner: Player) -> Reason | None:
    if not owner.watchable:
        return Reason.PRIVATE
    if competition.closed:
        return None
    return Reason.SEALED if competition.shut else Reason.AHEAD


@Prepared
def _listed(cards: list[int]) -> QuerySet[Scorecard, tuple[Any, ...]]:
    listed = Scorecard.objects.filter(
        pk__in=cards, ranked=True, hidden=False, player__is_active=True
    )
    return listed.values_list("pk", "player", "competition__kind", "competition__event__club")


@Prepared
def _card(card_id: int) -> Scorecards:
    return Scorecard.objects.select_related("competition__course", "player").filter(pk=card_id)


@Prepared
def _ranked_cards(competition_id: int, player_id: int) -> Scorecards:
    cards = Scorecard.objects.filter(competition=competition_id, player=player_id, ranked=True)
    return cards.only("hole_scores")
