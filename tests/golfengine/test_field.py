"""A deal solved for a whole field gives each line just the figures that it has alone."""

import random
from dataclasses import replace

import pytest

from golfengine import Position, Rules
from golfengine.solver.expected import advice, field_solving, solving
from golfengine.solver.expected.field import Field
from golfengine.solver.expected.lines import analyse
from golfengine.solver.pro import pro_line


@pytest.fixture(autouse=True)
def small_solves(monkeypatch):
    """Lines of a small deal then turn exact at different turns, as those of a real one do."""
    monkeypatch.setattr(advice, "EXACT_STATES", 60_000)


def small_deal(number, rules):
    start = Position.deal(number, rules)
    return replace(start, columns=tuple(c[:3] for c in start.columns), stock=start.stock[:8])


def packed(start):
    return b"".join(advice.solve_for_all(start))


def solved(start):
    return Field(start, memoryview(packed(start)))


def any_line(position, chance, keenness):
    """It passes up plays, and picks up before the end."""
    line = ""
    while not position.over and chance.random() > 0.02:
        playing = position.playable and (not position.stock or chance.random() < keenness)
        line += str(chance.choice(position.playable)) if playing else "d"
        position = position.after(line[-1])
    return line


@pytest.mark.parametrize(
    ("rules", "widest"), [*((rules, 10**9) for rules in Rules), (Rules.WRAP, 14_000)]
)
def test_no_lines_figures_depend_on_the_field(rules, widest, monkeypatch):
    monkeypatch.setattr(field_solving, "_WIDEST_LAYER", widest)
    start, chance = small_deal(13, rules), random.Random(1)
    lines = [any_line(start, chance, keenness) for keenness in (0, 0.5, 0.8, 1, 1, 1)]
    alone, pro = [analyse(start, line) for line in lines], pro_line(start)
    assert len({sum(not m.exact for m in found.moves if m.move == "d") for found in alone}) > 1

    field = solved(start)
    assert field.whole == (widest == 10**9)
    if field.whole:
        monkeypatch.delattr(solving, "Tables")
    solving.estimate.cache_clear()
    assert [analyse(start, line, field) for line in lines] == alone
    assert pro_line(start, field) == pro


def test_a_field_tells_nothing_of_the_cards_that_a_line_did_not_turn():
    start, chance = small_deal(12, Rules.QUEENS), random.Random(2)
    other = replace(start, stock=start.stock[:4] + start.stock[:3:-1])
    assert packed(start) != packed(other)
    fields = solved(start), solved(other)
    for _ in range(10):
        line = "d".join(any_line(start, chance, 1).split("d")[:5])
        assert analyse(start, line, fields[0]) == analyse(other, line, fields[1])
