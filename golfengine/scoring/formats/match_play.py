"""Match play: two players, hole by hole, each in their own time."""

from collections.abc import Sequence
from dataclasses import dataclass

from golfengine.scoring.par import HOLES
from golfengine.scoring.sides import Card

BYE, WALKOVER, COUNTBACK, SEED, VOID = "bye", "walkover", "countback", "seed", "void"


@dataclass(frozen=True, slots=True)
class Player:
    """`scores` is None until they start. One who has `conceded` is out, whatever the other does."""

    scores: Sequence[int] | None = None
    handicap: int | None = None
    withdrawn: bool = False
    disqualified: bool = False
    conceded: bool = False


@dataclass(frozen=True, slots=True)
class State:
    """`winner` is 0 for the higher seed and 1 for the lower. `lead` is the higher seed's.

    A match is decided once it has a `result`. A void one has no winner, and both go out.
    """

    winner: int | None
    result: str
    lead: int = 0
    thru: int = 0


def decide(high: Player, low: Player, *, closed: bool = False) -> State:
    """Net if both have a handicap. A match won on holes outlasts all but a disqualification."""
    if high.disqualified and low.disqualified:
        return State(None, VOID)
    if high.disqualified or low.disqualified:
        return State(int(high.disqualified), WALKOVER)
    both_played = _on_holes(_holes_won(high, low, closed=False))
    if both_played.result:
        return both_played
    if high.conceded != low.conceded:
        return State(int(high.conceded), WALKOVER)
    if high.scores is None and low.scores is None and (closed or high.conceded):
        return State(None, VOID)
    if high.conceded:
        return State(0, WALKOVER)
    absent = [p.withdrawn or p.scores is None for p in (high, low)]
    # Until the close, someone who has not started still may.
    if any(absent) and (closed or None not in (high.scores, low.scores)):
        return State(int(absent == [True, False]), WALKOVER)
    return _on_holes(_holes_won(high, low, closed=True)) if closed else both_played


def _holes_won(high: Player, low: Player, closed: bool) -> list[int]:
    """1 where the higher seed won, -1 where they lost, 0 where it was halved."""
    gap = 0 if high.handicap is None or low.handicap is None else high.handicap - low.handicap
    ours = Card(high.scores or (), max(gap, 0)).net_scores
    theirs = Card(low.scores or (), max(-gap, 0)).net_scores
    won = [(a < b) - (a > b) for a, b in zip(ours, theirs, strict=False)]
    if closed:
        won += [(hole < len(ours)) - (hole < len(theirs)) for hole in range(len(won), HOLES)]
    return won


def _on_holes(won: Sequence[int]) -> State:
    lead = 0
    for thru, hole in enumerate(won, start=1):
        lead, left = lead + hole, HOLES - thru
        if abs(lead) > left:
            margin = f"{abs(lead)}&{left}" if left else f"{abs(lead)} up"
            return State(int(lead < 0), margin, lead, thru)
    if len(won) < HOLES:
        return State(None, "", lead, len(won))
    last = next((hole for hole in reversed(won) if hole), 0)
    return State(int(last < 0), COUNTBACK if last else SEED, 0, HOLES)
