"""Head to head: two players' cards on the boards that they have shared."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from coaching.visibility import on_boards_open_to
from common.errors import NotFound
from courses.models import Scorecard, Scorecards, Status
from players.models import Player

_BOARDS_SEARCHED = 50
_RIVALS_LISTED = 50


@dataclass(frozen=True)
class Match:
    mine: Scorecard
    theirs: Scorecard

    @property
    def holes(self) -> list[int]:
        """For each hole that both have finished: negative if I won it, positive if they did."""
        return [a - b for a, b in zip(self.mine.scores, self.theirs.scores, strict=False)]

    @property
    def hole_tally(self) -> dict[str, int]:
        return tally(self.holes)

    @property
    def cards(self) -> tuple[Scorecard, Scorecard]:
        return self.mine, self.theirs

    @property
    def winner(self) -> Scorecard | None:
        return min(self.cards, key=lambda card: card.total) if self.margin else None

    @property
    def margin(self) -> int | None:
        both_in = self.mine.finished and self.theirs.finished
        return self.mine.total - self.theirs.total if both_in else None


def recent_rivals(player: Player) -> list[Any]:
    boards = list(
        _ranked(player).order_by("-id").values_list("competition", flat=True)[:_BOARDS_SEARCHED]
    )
    others = on_boards_open_to(player).filter(competition__in=boards, status=Status.FINISHED)
    named = others.exclude(player=player).exclude(player=None).values("player")
    counted = named.annotate(boards=Count("id"), shown=Max("name"))
    return list(counted.order_by("-boards", "shown")[:_RIVALS_LISTED])


def matches(player: Player, rival_id: int) -> list[Match]:
    """Newest first. It holds nothing that those boards do not already show to the player."""
    shared = on_boards_open_to(player).filter(
        player=rival_id, competition__in=_ranked(player).values("competition")
    )
    theirs = {card.competition_id: card for card in shared.defer("log").order_by("-id")}
    if not theirs or rival_id == player.pk:
        raise NotFound(_("You have not shared a leaderboard with that player."))
    mine = _ranked(player).filter(competition__in=shared.values("competition"))
    ordered = mine.select_related("competition__course").defer("log").order_by("-id")
    return [
        Match(card, theirs[card.competition_id])
        for card in ordered
        if card.competition_id in theirs
    ]


def tally(differences: list[int]) -> dict[str, int]:
    return {
        "won": sum(difference < 0 for difference in differences),
        "halved": differences.count(0),
        "lost": sum(difference > 0 for difference in differences),
    }


def _ranked(player: Player) -> Scorecards:
    return player.cards.filter(ranked=True)
