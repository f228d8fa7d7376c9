"""A player's figures. Rule sets and undo policies are never mixed: their scores do not compare."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Avg, Count, Max, Min, Q, Sum

from analysis import findings
from analysis.jobs import Question
from analysis.queue import Asker
from courses.models import Scorecard, Scorecards, Status
from golfengine.scoring.par import PAR

CHARTED_ROUNDS = 100
SOLVED_ROUNDS = 20

_FINISHED = Q(status=Status.FINISHED)


@dataclass(frozen=True)
class Group:
    """Totals come from finished rounds; the figures for holes come from every finished hole."""

    rules: str
    undo: str
    rounds: int
    best: int
    mean: float
    at_par: int
    tables_cleared: int
    run: int
    hole: int

    @property
    def key(self) -> str:
        return f"{self.rules}-{self.undo}"

    @property
    def share_at_par(self) -> int:
        return round(100 * self.at_par / self.rounds)

    def within(self, cards: Scorecards) -> Scorecards:
        return cards.filter(competition__course__rules=self.rules, competition__undo=self.undo)


def groups(cards: Scorecards) -> list[Group]:
    """The most played first."""
    rows = cards.values_list("competition__course__rules", "competition__undo").annotate(
        rounds=Count("id", filter=_FINISHED),
        best=Min("total", filter=_FINISHED),
        mean=Avg("total", filter=_FINISHED),
        at_par=Count("id", filter=_FINISHED & Q(total__lte=PAR)),
        tables_cleared=Sum("cleared"),
        run=Max("longest_run"),
        hole=Min("best_hole"),
    )
    found = [Group(*row) for row in rows]
    return sorted((group for group in found if group.rounds), key=lambda g: (-g.rounds, g.key))


def latest(cards: Scorecards) -> list[Scorecard]:
    """The rounds to chart, oldest first."""
    finished = cards.filter(_FINISHED).select_related("competition__course").defer("log")
    return list(finished.order_by("-id")[:CHARTED_ROUNDS])[::-1]


def hole_spread(cards: Scorecards) -> dict[int, int]:
    counts = Counter(" ".join(cards.values_list("hole_scores", flat=True)).split())
    return dict(sorted((int(score), count) for score, count in counts.items()))


def strokes_lost(rounds: list[Scorecard]) -> tuple[list[tuple[Scorecard, int]], bool]:
    """Each recent round's distance from the best possible, and whether more are on their way."""
    unsealed = [card for card in rounds if not card.competition.secret][-SOLVED_ROUNDS:]
    asked = {
        card: [Question("best", deal, course.rules) for deal in course.deals]
        for card in unsealed
        for course in [card.competition.course]
    }
    known = findings.ask(
        [question for nine in asked.values() for question in nine], Asker(None, waiting=False)
    )
    lost = [
        (card, card.total - sum(known[question] for question in nine))
        for card, nine in asked.items()
        if all(question in known for question in nine)
    ]
    return lost, len(lost) < len(unsealed)
