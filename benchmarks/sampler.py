"""A quick, strong player for simulations. It knows the stock's cards, but not their order.

It shortlists runs by a rule of thumb, plays each out over the same shuffles of the unturned
cards, and starts the one that scores best. Scores are summed as integers, so every machine agrees.
"""

import random

from golfengine.game.cards import KING, rank
from golfengine.game.position import DRAW, PLAYS, Position
from golfengine.solver.packed import CLEAR, WIDTH, Packed, worths

# Heats: this many of the leading runs, each played out over this many shuffles in all.
Heats = tuple[tuple[int, int], ...]
HEATS: Heats = ((12, 48), (6, 160), (3, 480))


def sampled_line(position: Position, heats: Heats = HEATS) -> str:
    """Smaller `heats` make a quicker and weaker player."""
    player, line = _Sampler(position, heats), ""
    while not position.over:
        line += player.move(position)
        position = position.after(line[-1])
    return line


class _Sampler:
    """Keeps its sums for the length of one hand. They save time and never change a move."""

    def __init__(self, position: Position, heats: Heats) -> None:
        self.heats = heats
        packed = Packed(position)
        self.fits, self.rank_of = packed.fits, packed.rank_of
        self.worth = worths(packed, position.rules)
        self.best_runs: list[dict[int, tuple[int, int, int]]] = [{} for _ in range(KING + 1)]
        self.shuffles: dict[tuple[int, ...], list[list[int]]] = {}
        self.scores: dict[tuple[int, tuple[int, ...]], list[int]] = {}

    def move(self, position: Position) -> str:
        if not position.playable:
            return DRAW
        # Sorted here, and nowhere else is the stock read: this is why its order cannot matter.
        unseen = tuple(sorted(map(rank, position.stock)))
        runs = self._runs(Packed(position).table, rank(position.waste))
        if not unseen:
            return max(runs.values(), key=lambda run: run[1])[2]
        leaders, left = sorted(runs, key=lambda table: -runs[table][0]), position.score
        for places, shuffles in self.heats:
            leaders = leaders[:places]
            if len({runs[table][2] for table in leaders}) == 1:
                break
            totals = {t: self._total(t, left - runs[t][1], unseen, shuffles) for t in leaders}
            leaders.sort(key=totals.__getitem__)
        return runs[leaders[0]][2]

    def _runs(self, start: int, waste: int) -> dict[int, tuple[int, int, str]]:
        """Each table that plays alone can reach: the run's worth, its length and its first move."""
        runs = {start: (0, 0, DRAW)}
        # By waste too: two orders of play can leave one table, and only one of them may go on.
        met = {(start, waste): runs[start]}
        queue = list(met)
        for table, waste in queue:
            worth, length, first = met[table, waste]
            playable = table & self.fits[waste]
            while playable:
                card = playable & -playable
                playable ^= card
                after = (table - (card >> 1), self.rank_of[card])
                if after not in met:
                    move = first if length else PLAYS[(card.bit_length() - 1) // WIDTH]
                    met[after] = (worth + self.worth[card], length + 1, move)
                    queue.append(after)
                    runs.setdefault(after[0], met[after])
        return runs

    def _total(self, table: int, left: int, unseen: tuple[int, ...], shuffles: int) -> int:
        """The sum of the scores from turning the stock on this table, over the first shuffles."""
        if unseen not in self.shuffles:
            self.shuffles[unseen] = _shuffles(unseen, at_least=self.heats[-1][1])
        scores = self.scores.setdefault((table, unseen), [])
        stocks = self.shuffles[unseen][len(scores) : shuffles]
        scores.extend(self._play_out(table, left, stock) for stock in stocks)
        return sum(scores[:shuffles])

    def _play_out(self, table: int, left: int, stock: list[int]) -> int:
        fits, best_runs = self.fits, self.best_runs
        unturned = len(stock)
        for waste in stock:
            if table == CLEAR:
                break
            unturned -= 1
            if table & fits[waste]:
                _, length, table = best_runs[waste].get(table) or self._best_run(table, waste)
                left -= length
        return left or -unturned

    def _best_run(self, table: int, waste: int) -> tuple[int, int, int]:
        """The worth and length of the run worth most, and the table it leaves. A card must fit."""
        fits = self.fits
        best = (0, 0, table)
        playable = table & fits[waste]
        while playable:
            card = playable & -playable
            playable ^= card
            after, top = table - (card >> 1), self.rank_of[card]
            worth = length = 0
            if after & fits[top]:
                worth, length, after = self.best_runs[top].get(after) or self._best_run(after, top)
            worth += self.worth[card]
            if worth > best[0]:
                best = (worth, length + 1, after)
        self.best_runs[waste][table] = best
        return best


def _shuffles(unseen: tuple[int, ...], at_least: int) -> list[list[int]]:
    # Python promises to keep random() stable across versions, unlike shuffle().
    chance = random.Random(int.from_bytes(bytes(unseen))).random
    stocks: list[list[int]] = []
    while len(stocks) < at_least:
        # Every cut of each shuffle, so that each card comes next equally often.
        stock = sorted(unseen, key=lambda _: chance())
        stocks.extend(stock[cut:] + stock[:cut] for cut in range(len(stock)))
    return stocks
