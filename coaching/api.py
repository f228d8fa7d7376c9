"""A round's reviews over HTTP."""

from dataclasses import asdict

from django.http import HttpRequest
from ninja import Router, Schema

from analysis.queue import Asker
from coaching import hindsight, visibility
from coaching.holes import analysed, holes_of
from coaching.ladder import api as ladder
from common.ui.api import answers
from players.api import caller


class JudgedMove(Schema):
    """`losses` covers every legal play and turn. `luck` is a turn's, and negative when lucky."""

    move: str
    best: str
    loss: float
    losses: dict[str, float]
    exact: bool
    luck: float


class AnalysedHole(Schema):
    """`pickup` judges ending a hand early. What is still being worked out is null or empty."""

    hole: int
    deal: str | None
    rules: str
    score: int
    took_back_a_turn: bool
    lost: float | None = None
    luck: float | None = None
    moves: list[JudgedMove] = []
    pickup: JudgedMove | None = None


class AnalysedRound(Schema):
    """Ask again until `ready`. The totals are null until then."""

    ready: bool
    lost: float | None
    luck: float | None
    holes: list[AnalysedHole]


router = Router(tags=["history"])
router.add_router("", ladder.router)


@router.get("/rounds/{round_id}/review", response=answers(hindsight.Review))
def get_review(request: HttpRequest, round_id: int) -> hindsight.Review:
    player = caller(request)
    return hindsight.review(visibility.reviewable_card(player, round_id), player)


@router.get("/rounds/{round_id}/analysis", response=answers(AnalysedRound))
def get_analysis(request: HttpRequest, round_id: int) -> AnalysedRound:
    player = caller(request)
    card = visibility.reviewable_card(player, round_id)
    holes = analysed(holes_of(card), Asker(player.pk))
    analyses = [hole.analysis for hole in holes if hole.analysis]
    ready = len(analyses) == len(holes)
    return AnalysedRound(
        ready=ready,
        lost=round(sum(each.lost for each in analyses), 2) if ready else None,
        luck=round(sum(each.luck for each in analyses), 2) if ready else None,
        holes=[
            AnalysedHole(
                hole=hole.number,
                deal=None if card.competition.secret else str(hole.deal),
                rules=hole.rules,
                took_back_a_turn=hole.took_back_a_turn,
                **(asdict(hole.analysis) if hole.analysis else {"score": score}),
            )
            for hole, score in zip(holes, card.scores, strict=False)
        ],
    )
