import json
from dataclasses import asdict

import pytest

from golfengine import Position, Rules, best_score, solve
from golfengine.review import Drop, review_hole
from golfengine.solver.pro import pro_line, pro_move


def test_a_best_line_has_no_drops():
    line = solve(Position.deal(5)).line
    review = review_hole(5, Rules.STRICT, line)
    assert (review.reachable, review.drops) == ((-2,) * (len(line) + 1), ())


@pytest.mark.parametrize("rules", [Rules.STRICT, Rules.WRAP])
def test_the_drops_explain_every_stroke_lost(rules):
    start, line = Position.deal(2, rules), "d" * 12
    review = review_hole(2, rules, line)
    assert sum(drop.cost for drop in review.drops) == 35 - best_score(start)
    assert any(drop.foreseeable for drop in review.drops[:-1])
    for drop in review.drops:
        position = start.after(line[: drop.at])
        assert drop.played == (line + "f")[drop.at]
        assert drop.cost > 0
        assert drop.better[0] != drop.played
        assert position.after(drop.better).score == review.reachable[drop.at]
        assert drop.pro == pro_move(position)
        assert drop.foreseeable == (drop.pro != drop.played)


def test_the_pros_own_drops_are_all_hindsight():
    lines = {deal: pro_line(Position.deal(deal, Rules.WRAP)) for deal in (2, 3)}
    drops = [d for deal, line in lines.items() for d in review_hole(deal, Rules.WRAP, line).drops]
    assert {drop.foreseeable for drop in drops} == {False}


def test_picking_up_is_a_drop():
    review = review_hole(5, Rules.STRICT, "")
    (drop,) = review.drops
    assert review.reachable == (-2,)
    assert (drop.at, drop.played, drop.cost, drop.foreseeable) == (0, "f", 37, True)


def test_picking_up_with_nothing_left_to_gain_is_not():
    lines = [(deal, solve(Position.deal(deal)).line) for deal in range(1, 10)]
    deal, line = next((deal, line) for deal, line in lines if line.endswith("d"))
    assert not Position.deal(deal).after(line[:-1]).over
    assert review_hole(deal, Rules.STRICT, line[:-1]).drops == ()


def test_a_review_survives_json():
    review = review_hole(5, Rules.STRICT, "dd")
    stored = json.loads(json.dumps(asdict(review)))
    assert tuple(stored["reachable"]) == review.reachable
    assert tuple(Drop(**drop) for drop in stored["drops"]) == review.drops
