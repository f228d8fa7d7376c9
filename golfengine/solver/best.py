"""The best score that a player who knew the stock could make, exactly.

A table is seven counts of cards taken, read as the digits of one number, so a set of tables is
one integer with a bit for each. Playing a card from every table in a set is a mask and a shift.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from operator import mul, or_

from golfengine.game.cards import ACE, KING, rank
from golfengine.game.position import DRAW, PLAYS, Position
from golfengine.game.rules import Rules

Tables = int

_RANKS = range(ACE, KING + 1)
_TAKES = {
    rules: {waste: [card for card in _RANKS if rules.fits(card, waste)] for waste in _RANKS}
    for rules in Rules
}


@dataclass(frozen=True, slots=True)
class Solution:
    """`line` plays the hand until it is over, with the score `best`."""

    best: int
    line: str


def best_score(position: Position) -> int:
    return _Search(position).best


def solve(position: Position) -> Solution:
    search = _Search(position)
    return Solution(search.best, search.line())


def reachable(position: Position, line: str) -> tuple[int, ...]:
    """The best score still reachable before any move of `line`, then after each."""
    positions = list(accumulate(line, Position.after, initial=position))
    scores = [best_score(position)] * len(positions)
    scores[-1] = best_score(positions[-1]) if line else scores[0]

    def fill(first: int, last: int) -> None:
        # The score never improves along a line, so a stretch with level ends is level throughout.
        if scores[first] == scores[last]:
            scores[first:last] = [scores[first]] * (last - first)
        elif last - first > 1:
            middle = (first + last) // 2
            scores[middle] = best_score(positions[middle])
            fill(first, middle)
            fill(middle, last)

    fill(0, len(line))
    return tuple(scores)


def tables_met(position: Position) -> Iterator[dict[int, Tables]]:
    """Before any turn and after each, the tables that some line can reach, by the rank that came.

    The other unturned ranks are there too, as if they had come instead.
    """
    plays, reached, under = _Plays(position), 1, dict.fromkeys(_RANKS, 0)
    for turns, came in enumerate(plays.wastes):
        could_come = set(plays.wastes[turns:]) if turns else {came}
        after = {card: plays.play_out(reached, card, under) for card in could_come}
        met = {card: reduce(or_, by_waste.values(), reached) for card, by_waste in after.items()}
        reached, under = met[came], after[came]
        yield met


class _Numbering:
    """The numbers of the tables that can follow from columns of these heights."""

    def __init__(self, heights: tuple[int, ...]) -> None:
        self.heights = heights
        *self.strides, self.count = accumulate((h + 1 for h in heights), mul, initial=1)
        # with_taken[column][n] holds the tables that have lost exactly n cards from that column.
        self.with_taken: list[list[Tables]] = []
        for height, stride in zip(heights, self.strides, strict=True):
            untouched, period = (1 << stride) - 1, stride * (height + 1)
            while period < self.count:
                untouched |= untouched << period
                period *= 2
            untouched &= (1 << self.count) - 1
            self.with_taken.append([untouched << n * stride for n in range(height)])

    @cached_property
    def by_cards_left(self) -> list[Tables]:
        by_taken = [1]
        for height, stride in zip(self.heights, self.strides, strict=True):
            wider = [0] * (len(by_taken) + height)
            for before, tables in enumerate(by_taken):
                for n in range(height + 1):
                    wider[before + n] |= tables << n * stride
            by_taken = wider
        return by_taken[::-1]

    def taken(self, table: int, column: int) -> int:
        return table // self.strides[column] % (self.heights[column] + 1)


_numbering = lru_cache(maxsize=16)(_Numbering)


class _Plays:
    """The plays of one hand, made on whole sets of tables."""

    def __init__(self, position: Position) -> None:
        self.columns = [[rank(card) for card in reversed(cards)] for cards in position.columns]
        self.wastes = [rank(card) for card in (position.waste, *position.stock)]
        self.takes = _TAKES[position.rules]
        self.numbering = _numbering(tuple(map(len, self.columns)))
        self.plays: dict[int, list[tuple[Tables, int]]] = {card: [] for card in _RANKS}
        for column, cards in enumerate(self.columns):
            for card, tables in zip(cards, self.numbering.with_taken[column], strict=True):
                self.plays[card].append((tables, self.numbering.strides[column]))

    def play_out(self, start: Tables, waste: int, known: dict[int, Tables]) -> dict[int, Tables]:
        """`known`, with all that follows from `waste` on each of `start` without a stock turn.

        A table met before under the same rank had more stock then, so it is not played again.
        """
        under = known | {waste: start}
        # waiting[rank] holds the tables whose waste takes that rank, not yet tried with it.
        waiting = dict.fromkeys(self.takes[waste], start ^ known[waste])
        while waiting:
            card = next(iter(waiting))
            sources = waiting.pop(card)
            before = after = under[card]
            for tables, stride in self.plays[card]:
                if playable := sources & tables:
                    after |= playable << stride
            if after != before:
                under[card] = after
                fresh = after ^ before
                for following in self.takes[card]:
                    waiting[following] = waiting.get(following, 0) | fresh
        return under


class _Search(_Plays):
    """Every table that can be reached, one stock turn at a time, until one is clear."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        # After n stock turns: the tables reached so far, and the same split by the waste's rank.
        self.reached: list[Tables] = []
        self.under: list[dict[int, Tables]] = []
        self.best, self.last_table = self._run()

    def _run(self) -> tuple[int, int]:
        reached, under = 1, dict.fromkeys(_RANKS, 0)
        for turns, waste in enumerate(self.wastes, start=1):
            under = self.play_out(reached, waste, under)
            for tables in under.values():
                reached |= tables
            self.reached.append(reached)
            self.under.append(under)
            if reached.bit_length() == self.numbering.count:
                return turns - len(self.wastes), self.numbering.count - 1
        levels = (reached & tables for tables in self.numbering.by_cards_left)
        return next((left, found.bit_length() - 1) for left, found in enumerate(levels) if found)

    def line(self) -> str:
        """The moves to the best table, found by walking back through the sets."""
        table, turns = self.last_table, len(self.reached) - 1
        moves: list[str] = []
        while table:
            while turns and self.reached[turns - 1] >> table & 1:
                moves.append(DRAW)
                turns -= 1
            under = self.under[turns]
            waste = next(card for card in _RANKS if under[card] >> table & 1)
            start = self.reached[turns - 1] if turns else 1
            while not (waste == self.wastes[turns] and start >> table & 1):
                column, table, waste = self._step_back(table, waste, under)
                moves.append(PLAYS[column])
        return DRAW * turns + "".join(reversed(moves))

    def _step_back(self, table: int, card: int, under: dict[int, Tables]) -> tuple[int, int, int]:
        """A column whose play put `card` on the waste, with the table and the waste before it."""
        return next(
            (column, earlier, waste)
            for column, cards in enumerate(self.columns)
            if (taken := self.numbering.taken(table, column)) and cards[taken - 1] == card
            for earlier in [table - self.numbering.strides[column]]
            for waste in _RANKS
            if card in self.takes[waste] and under[waste] >> earlier & 1
        )
