"""A player's finished rounds in figures. Rule sets and undo policies are never mixed."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Avg, Count, Max, Min, Q, Sum

from courses.models import FULL_ROUND, Scorecard, Scorecards
from golfengine.scoring.par import PAR

CHARTED_ROUNDS = 100


@dataclass(frozen=True)
class Group:
    """`played` counts rounds of any kind. The figures after it are of full rounds, if any."""

    rules: str
    undo: str
    played: int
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
    rows = (
        cards.finished_or_short()
        .values_list("competition__course__rules", "competition__undo")
        .annotate(
            played=Count("id"),
            rounds=Count("id", filter=FULL_ROUND),
            best=Min("total", filter=FULL_ROUND),
            mean=Avg("total", filter=FULL_ROUND),
            at_par=Count("id", filter=FULL_ROUND & Q(total__lte=PAR)),
            tables_cleared=Sum("cleared", filter=FULL_ROUND),
            run=Max("longest_run", filter=FULL_ROUND),
            hole=Min("best_hole", filter=FULL_ROUND),
        )
    )
    return sorted((Group(*row) for row in rows), key=lambda g: (-g.rounds, -g.played, g.key))


def latest(cards: Scorecards) -> list[Scorecard]:
    """The rounds to chart, oldest first."""
    # Sorting a long history costs half as much with nothing but its ids.
    newest = cards.finished_or_short().order_by("-started", "-id").values("pk")[:CHARTED_ROUNDS]
    charted = Scorecard.objects.filter(pk__in=newest).select_related("competition__course")
    return list(charted.defer("log").order_by("started", "id"))


def hole_spread(cards: Scorecards) -> dict[int, int]:
    counts = Counter(" ".join(cards.finished().values_list("hole_scores", flat=True)).split())
    return dict(sorted((int(score), count) for score, count in counts.items()))
