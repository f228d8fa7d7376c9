"""Head to head: two players' cards on the boards that they have shared."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Max, Q, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _

from coaching.visibility import on_boards_open_to
from common.errors import NotFound
from common.text import numbered
from courses.models import Scorecard, Scorecards
from friends.groups.membership import group_mates
from golfengine.scoring.par import SHORT_HOLES
from players.models import Player

_BOARDS_SEARCHED = 50
# A daily course may have thousands.
_STRANGERS_SEARCHED = 500
_RIVALS_LISTED = 50
_RESULTS_SHOWN = 5
# Two old rivals have met thousands of times, and reading every column would double the cost.
_COMPARED = "player", "competition", "status", "hole_scores", "total", "name", "namesake"
_TITLED = [f"competition__{name}" for name in ("code", "kind", "name", "rival")]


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
    def totals(self) -> tuple[int, int] | None:
        """Of the whole round, or of the daily course's first three holes if either stopped."""
        mine, theirs = self.mine, self.theirs
        if mine.finished and theirs.finished:
            return mine.total, theirs.total
        if mine.competition.day and len(self.holes) >= SHORT_HOLES:
            return sum(mine.scores[:SHORT_HOLES]), sum(theirs.scores[:SHORT_HOLES])
        return None

    @property
    def margin(self) -> int | None:
        return totals[0] - totals[1] if (totals := self.totals) else None

    @property
    def sides(self) -> list[tuple[Scorecard, int | None, bool]]:
        """Each card, with its total if it has one, and whether it won."""
        if totals := self.totals:
            return [(c, t, t < max(totals)) for c, t in zip(self.cards, totals, strict=True)]
        return [(card, card.total if card.finished else None, False) for card in self.cards]


class Rival(NamedTuple):
    """`margins` are of the last few results, oldest first."""

    player: int
    shown: str
    margins: list[int]

    @property
    def won(self) -> int:
        return tally(self.margins)["won"]


def recent_rivals(player: Player, most: int = _RIVALS_LISTED) -> list[Rival]:
    """Those met most often lately."""
    recent = _ranked(player).select_related("competition").defer("log").order_by("-id")
    mine = {card.competition_id: card for card in recent[:_BOARDS_SEARCHED]}
    known = [pk for pk, card in mine.items() if not card.competition.policy.group_mates_only]
    anyone = Scorecard.objects.filter(competition__in=list(mine)).order_by("-competition")
    others = on_boards_open_to(player).filter(
        Q(competition__in=known)
        | Q(competition__in=list(mine), player__in=group_mates(player.pk))
        | Q(pk__in=anyone.values("pk")[:_STRANGERS_SEARCHED])
    )
    others = others.exclude(player=player).exclude(player=None).finished_or_short()
    counted = others.values("player").annotate(boards=Count("id"), last=Max("id"))
    often = list(counted.order_by("-boards", "-last").values_list("player", flat=True)[:most])
    back = Window(RowNumber(), partition_by="player", order_by="-competition")
    lately = others.filter(player__in=often).annotate(back=back).filter(back__lte=_RESULTS_SHOWN)
    theirs = Scorecard.objects.filter(pk__in=list(lately.values_list("pk", flat=True)))
    meetings = defaultdict(list)
    for card in theirs.select_related("player", "entry__member").order_by("competition"):
        meetings[card.player_id].append(Match(mine[card.competition_id], card))
    return [
        Rival(rival, label_now(shared[-1].theirs), margins(shared))
        for rival in often
        if (shared := meetings[rival])
    ]


def margins(shared: list[Match]) -> list[int]:
    return [match.margin for match in shared if match.margin is not None]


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
    theirs = {card.competition_id: card for card in shared.only(*_COMPARED).order_by("-id")}
    if not theirs or rival_id == player.pk:
        raise NotFound(_("You have not shared a leaderboard with that player."))
    mine = _ranked(player).filter(competition__in=shared.values("competition"))
    ordered = mine.select_related("competition").only(*_COMPARED, *_TITLED).order_by("-id")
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
