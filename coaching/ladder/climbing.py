"""The ladder: three wins against a level open the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.utils.translation import gettext as _

from coaching.ladder.models import MatchResult
from common.errors import Forbidden
from courses import cards, competitions, rivals
from courses.models import Scorecard, Scorecards, rival_label
from golfengine import Rules, Undo
from golfengine.scoring.par import SHORT_HOLES
from golfengine.scoring.ranking import countback, countback_key
from golfengine.solver.rivals import RIVALS
from players.accounts import lock_player
from players.models import Player

WINS_NEEDED = 3
# As many rounds as one asker may have in the solver's queue.
_DECIDED_AT_A_TIME = 4


@dataclass(frozen=True)
class Rung:
    level: int
    wins: int

    @property
    def label(self) -> str:
        return rival_label(self.level)

    @property
    def style(self) -> str:
        return _(RIVALS[self.level].summary)

    @property
    def stars(self) -> list[bool]:
        return [won < self.wins for won in range(WINS_NEEDED)]


@dataclass(frozen=True)
class Ladder:
    rungs: list[Rung]

    @property
    def next(self) -> Rung:
        """The lowest that is still to be beaten, or else the top."""
        return next((rung for rung in self.rungs if rung.wins < WINS_NEEDED), self.rungs[-1])


def ladder_of(player: Player | None, at: datetime | None = None) -> Ladder:
    """As it stands, or as it stood `at` that moment."""
    wins = _wins(player, at) if player else {}
    return Ladder([Rung(level, wins.get(level, 0)) for level in RIVALS])


def play(player: Player, level: int, address: str) -> Scorecard:
    """The player's unfinished match against that level, or else a new one."""
    if level > ladder_of(player).next.level:
        raise Forbidden("locked", _("Three wins against a rival open the next."))
    with transaction.atomic():
        lock_player(player)
        if card := unfinished(player, level):
            return card
        course = competitions.share_course(
            None,
            None,
            creator=player,
            address=address,
            rules=Rules.QUEENS,
            undo=Undo.FAIR,
            holes=SHORT_HOLES,
            rival=level,
        )
        return cards.start(course, player)


def unfinished(player: Player, level: int) -> Scorecard | None:
    return player.cards.playing().filter(competition__rival=level).order_by("id").first()


def margin(mine: Sequence[int], theirs: Sequence[int]) -> int:
    """Of two whole cards, by total and then countback. Negative if mine wins, and 0 if level."""
    steps = countback(len(mine))
    gaps = zip(countback_key(mine, steps), countback_key(theirs, steps), strict=True)
    return next((a - b for a, b in gaps if a != b), 0)


def _wins(player: Player, at: datetime | None) -> dict[int, int]:
    """By level. A second round on a course knows its stock, so only the first counts."""
    earlier = player.cards.filter(competition=OuterRef("competition"), pk__lt=OuterRef("pk"))
    matches = player.cards.finished().filter(competition__rival__isnull=False)
    _decide(matches.filter(match_result=None))
    won = matches.filter(~Exists(earlier), match_result__won=True)
    won = won.exclude(ended__gt=at) if at else won
    return dict(won.values_list("competition__rival").annotate(Count("pk")))


def _decide(matches: Scorecards) -> None:
    """Store the results of those whose rival has finished too."""
    results = []
    for card in matches.select_related("competition__course").order_by("-id")[:_DECIDED_AT_A_TIME]:
        assert card.competition.rival
        played = rivals.holes(card.competition, card.competition.rival, card.player_id)
        if len(theirs := [hole.score for hole in played]) == len(card.scores):
            won = margin(card.scores, theirs) < 0
            results.append(MatchResult(card=card, rival_total=sum(theirs), won=won))
    MatchResult.objects.bulk_create(results, ignore_conflicts=True)
