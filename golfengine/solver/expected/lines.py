"""A line of play judged move by move: what each choice lost, and what each turn's luck was."""

from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean, pvariance

from golfengine.game.position import DRAW, Position
from golfengine.game.round import FINISH
from golfengine.solver.expected.advice import Adviser, Outlook
from golfengine.solver.expected.field import Field
from golfengine.solver.expected.reasons import Reason, explain
from golfengine.solver.expected.view import View

MISTAKE = 1
BLUNDER = 3
# A smaller loss would be shown as 0.0, so such a move is as good as the best.
SLIGHT = 0.05


@dataclass(frozen=True, slots=True)
class Move:
    """`run` is the best play up to the next turn. `luck` is negative when lucky."""

    move: str
    best: str
    loss: float
    losses: dict[str, float]
    exact: bool
    run: str
    reason: Reason | None
    luck: float = 0
    variance: float = 0


@dataclass(frozen=True, slots=True)
class Analysis:
    """`pickup` judges stopping where the line does, if the hand was not over. `lost` counts it."""

    score: int
    lost: float
    luck: float
    variance: float
    moves: tuple[Move, ...]
    pickup: Move | None


def analyse(start: Position, line: str, field: Field | None = None) -> Analysis:
    """Judge a line of plays and turns, without undos."""
    positions = list(accumulate(line, Position.after, initial=start))
    views, adviser = list(map(View.of, positions)), Adviser(field)
    moves = tuple(
        _judge(view, move, after.waste, adviser.outlook(view))
        for move, view, after in zip(line, views, views[1:], strict=False)
    )
    last = views[-1]
    pickup = None if positions[-1].over else _judge(last, FINISH, last.waste, adviser.outlook(last))
    return Analysis(
        score=positions[-1].score,
        lost=round(sum(move.loss for move in moves) + (pickup.loss if pickup else 0), 2),
        luck=round(sum(move.luck for move in moves), 2),
        variance=round(sum(move.variance for move in moves), 2),
        moves=moves,
        pickup=pickup,
    )


def over(best: float, score: float) -> float:
    """The loss of a move with this expected score."""
    return round(max(0.0, score - best), 2)


def reason_for(view: View, move: str, loss: float, better: str) -> Reason | None:
    return explain(view, move, better) if loss >= SLIGHT else None


def _judge(view: View, move: str, came: int, outlook: Outlook) -> Move:
    scores, best = outlook.moves(view), outlook.best(view)
    losses = {each: over(scores[best], score) for each, score in scores.items()}
    loss = over(scores[best], sum(view.heights)) if move == FINISH else losses[move]
    run = outlook.run(view)
    reason = reason_for(view, move, loss, run)
    luck, variance = _luck(view, came, outlook) if move == DRAW else (0.0, 0.0)
    return Move(move, best, loss, losses, outlook.exact, run, reason, luck, variance)


def _luck(view: View, came: int, outlook: Outlook) -> tuple[float, float]:
    # One outlook, settled before the card is known, values them all: so luck averages zero.
    by_rank = {card: outlook.score(view.turn(card)) for card in set(view.unturned)}
    scores = [by_rank[card] for card in view.unturned]
    return round(by_rank[came] - fmean(scores), 3), round(pvariance(scores), 3)
