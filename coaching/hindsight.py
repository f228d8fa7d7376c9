"""Where a round's strokes went, against the best score for someone who knew the stock."""

from statistics import fmean

from ninja import Schema

from analysis import findings
from analysis.jobs import Question
from analysis.queue import Asker
from coaching.holes import holes_of
from courses import boards, pro
from courses.models import Scorecard
from players.models import Player

FIELD_SAMPLE = 2000


class Drop(Schema):
    """A move, after `at` others, that cost strokes. `foreseeable` if the pro would differ."""

    at: int
    played: str
    cost: int
    better: str
    pro: str
    foreseeable: bool


class HoleReview(Schema):
    """`line` leaves out what was undone. What is still being worked out is null or empty."""

    hole: int
    deal: str
    line: str
    score: int
    field_mean: float | None
    pro: int | None
    best: int | None
    reachable: list[int] = []
    drops: list[Drop] = []


class Review(Schema):
    """Ask again until `ready`."""

    ready: bool
    holes: list[HoleReview]


def review(card: Scorecard, viewer: Player) -> Review:
    pro.require_study(card.competition, viewer)
    asked = [
        (hole.question("review"), Question("pro", hole.deal, hole.rules)) for hole in holes_of(card)
    ]
    known = findings.ask([question for pair in asked for question in pair], Asker(viewer.pk))
    means = field_means(card, fewest=1)
    holes = []
    for index, (own, pros) in enumerate(asked):
        found = known.get(own, {})
        hole = HoleReview(
            hole=index + 1,
            deal=str(own.deal),
            line=own.line,
            score=card.scores[index],
            field_mean=means[index] if means else None,
            pro=known.get(pros),
            best=found["reachable"][0] if found else None,
            **found,
        )
        holes.append(hole)
    return Review(ready=all(own in known and pros in known for own, pros in asked), holes=holes)


def field_means(card: Scorecard, *, fewest: int) -> list[float]:
    """Each hole's mean over the finished cards, or nothing if there are too few of them."""
    field = boards.listed(card.competition).finished().order_by("-id")
    texts = field.values_list("hole_scores", flat=True)[:FIELD_SAMPLE]
    scores = [map(int, text.split()) for text in texts]
    return [fmean(hole) for hole in zip(*scores, strict=True)] if len(scores) >= fewest else []
