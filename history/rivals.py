"""Head to head: two players' cards on the boards that they have shared."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from coaching.visibility import on_boards_open_to
from common.errors import NotFound
from common.text import numbered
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


class Rival(NamedTuple):
    player: int | None
    shown: str
    boards: int


def recent_rivals(player: Player) -> list[Rival]:
    boards = list(
        _ranked(player).order_by("-id").values_list("competition", flat=True)[:_BOARDS_SEARCHED]
    )
    others = on_boards_open_to(player).filter(competition__in=boards, status=Status.FINISHED)
    named = others.exclude(player=player).exclude(player=None).values("player")
    counted = named.annotate(boards=Count("id"), last=Max("id")).order_by("-boards", "-last")
    shared = dict(counted.values_list("last", "boards")[:_RIVALS_LISTED])
    latest = Scorecard.objects.filter(pk__in=shared).select_related("player", "entry__member")
    found = [Rival(card.player_id, label_now(card), shared[card.pk]) for card in latest]
    return sorted(found, key=lambda rival: (-rival.boards, rival.shown))


def label_now(card: Scorecard) -> str:
    """What the card's player goes by today. In a club that is their member's name."""
    person = card.entry.member if hasattr(card, "entry") else card.player
    name = person.name if person else card.shown_name
    return numbered(name, card.namesake if name == card.name else 1)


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
