"""Solving for one hand, from where it stands."""

from functools import lru_cache

import numpy as np

from golfengine.solver.expected.field import Solved
from golfengine.solver.expected.stocks import SteadyMix, TrueStock
from golfengine.solver.expected.tables import Tables
from golfengine.solver.expected.values import estimates, exact_layers
from golfengine.solver.expected.view import View


def exactly(view: View) -> Solved:
    """For `view` and every view that can follow from it."""
    tables, stock = tables_after(view), TrueStock(view.unturned)
    by_size = [np.concatenate(layer) for layer in exact_layers(tables, stock)]

    def value(later: View) -> int:
        size = len(later.unturned)
        row = tables.rows(view.number(later), size)
        return int(by_size[size][row, stock.case(later.unturned)])

    return value


# A hole's opening estimates are its dearest, and everyone who plays the deal starts out alike.
@lru_cache(maxsize=512)
def estimate(view: View) -> Solved:
    """For this run and the next."""
    tables = tables_after(view)
    numbers = tables.numbers(len(view.unturned) - 1)
    values = estimates(tables, SteadyMix(view.unturned))[:, tables.rows(numbers, 0)]
    near = dict(zip(numbers.tolist(), values.T.tolist(), strict=True))
    return lambda later: near[view.number(later)][len(view.unturned) - len(later.unturned)]


def tables_after(view: View) -> Tables:
    return Tables(view, [np.array([view.number(run.end) for run in view.runs()])])
