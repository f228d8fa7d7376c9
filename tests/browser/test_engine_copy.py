"""The browser's copy of the deals and rules, held against golfengine."""

import functools
import json
import random

import pytest

from golfengine.errors import BadInput, IllegalMove
from golfengine.game.deals import MAX_DEAL
from golfengine.game.hand import Hand
from golfengine.game.numbers import parse_course
from golfengine.game.position import Position
from golfengine.game.round import Round
from golfengine.game.rules import Rules, Undo
from play.protocol import visible
from tests.support.server import message

EDGES = [1, 31999, 32000, 32001, 2**31, 2**32 - 1, 2**32, 2**53 + 1, 2**64 - 1, 2**64, MAX_DEAL]


@pytest.fixture
def run(new_page, server):
    """Calls a JavaScript function with the exports of some modules, and a list of cases."""
    page = new_page(server, service_workers="block")
    page.goto("/practice/")

    def call(modules, function, cases):
        # As JSON text, which Playwright carries far faster than nested values.
        script = f"""async ([modules, cases]) => {{
            const base = document.querySelector("link[rel=icon]").href;
            const loaded = await Promise.all(modules.map((name) => import(new URL(name, base))));
            const exports = Object.assign({{}}, ...loaded);
            return JSON.stringify(JSON.parse(cases).map((each) => ({function})(exports, each)));
        }}"""
        return json.loads(page.evaluate(script, [modules, json.dumps(cases)]))

    return call


def numbers(count, seed):
    generator = random.Random(seed)
    lengths = [generator.randint(1, 20) for _ in range(count)]
    return EDGES + [generator.randrange(10 ** (n - 1), 10**n) for n in lengths]


def some_action(generator, position, care=0.7):
    """Mostly a play that fits, so that hands reach their end, but often anything at all."""
    if position.playable and generator.random() < care:
        return str(generator.choice(position.playable))
    return generator.choice("1234567ddddddduur")


def test_deals_are_the_same(run):
    deals = numbers(5000, seed=1)
    dealt = run(["./engine/deals.js"], "({ deal }, number) => deal(number)", list(map(str, deals)))
    for number, theirs in zip(deals, dealt, strict=True):
        ours = Position.deal(number)
        columns = [list(column) for column in ours.columns]
        assert theirs == {"columns": columns, "waste": ours.waste, "stock": [*ours.stock]}, number


def test_lines_give_the_same_positions_and_the_same_refusals(run):
    generator = random.Random(2)
    cases, stories, codes, cleared = [], [], set(), 0
    for number in numbers(3000, seed=3):
        rules = generator.choice(list(Rules))
        hand, line, story = Hand(Position.deal(number, rules)), "", []
        care = generator.choice([0.7, 1])
        for _ in range(90):
            line += some_action(generator, hand.position, care)
            try:
                hand = hand.after(line[-1])
                at = hand.position
                story.append(f"{at.waste} {len(at.stock)} {at.score} {int(at.over)}")
            except IllegalMove as refusal:
                codes.add(refusal.code)
                story.append(f"{refusal.code}: {refusal}")
        cleared += hand.position.cleared
        cases.append([str(number), rules, line])
        stories.append(story)

    tell = """({ Hand }, [number, rules, line]) => {
        let hand = Hand.deal(number, rules);
        return [...line].map((action) => {
            try {
                hand = hand.after(action);
                return `${hand.position.waste} ${hand.position.stock} ${hand.score} ${+hand.over}`;
            } catch ({ code, message }) {
                return `${code}: ${message}`;
            }
        });
    }"""
    told = run(["./engine/hand.js"], tell, cases)
    for case, theirs, ours in zip(cases, told, stories, strict=True):
        assert theirs == ours, case
    assert len(codes) == 6, "every kind of refusal must have come up"
    assert cleared > 10


@pytest.mark.parametrize("undo", list(Undo))
def test_what_the_browser_foresees_is_what_the_server_answers(run, undo):
    generator = random.Random(4)
    cases = []
    for number in numbers(100, seed=5):
        rules = generator.choice(list(Rules))
        round_, seq, steps = Round.start([number], rules, undo), 0, []
        opening = visible(round_) | {"seq": seq}
        for _ in range(70):
            letter = some_action(generator, round_.hand.position)
            try:
                round_, seq = round_.after(letter), seq + 1
                steps.append([message(seq, letter), visible(round_) | {"seq": seq}])
            except IllegalMove as refusal:
                steps.append([message(seq, letter), str(refusal)])
        cases.append([{"rules": rules, "undo": undo}, opening, steps])

    foresee = """({ Forecast }, [terms, state, steps]) => {
        const forecast = new Forecast(terms);
        return steps.map(([{ action, column }, answer]) => {
            try {
                const foreseen = forecast.after(state, action, column);
                state = answer;
                return foreseen;
            } catch ({ message }) {
                return message;
            }
        });
    }"""
    foreseen = run(["./online/forecast.js"], foresee, cases)
    for (_, _, steps), guesses in zip(json.loads(json.dumps(cases)), foreseen, strict=True):
        for (sent, answer), guess in zip(steps, guesses, strict=True):
            unknowable = sent["action"] == "draw" and isinstance(answer, dict)
            assert guess == (None if unknowable else answer)


def test_a_hint_is_a_longest_run_found_without_the_stock(run):
    @functools.cache
    def longest(position):
        return max((1 + longest(position.play(c)) for c in position.playable), default=0)

    positions = [
        Position.deal(number, rules).after("d" * (number % 16))
        for number in numbers(300, seed=6)
        for rules in Rules
    ]
    hint = """({ longestRun }, [columns, waste, rules]) =>
        longestRun({ columns, waste }, rules).map(({ column }) => column).join("")"""
    lines = run(["./engine/hint.js"], hint, [[p.columns, p.waste, p.rules] for p in positions])
    for position, line in zip(positions, lines, strict=True):
        assert position.after(line).score == 35 - longest(position)
    assert max(map(len, lines)) > 10


def test_nine_typed_numbers_are_read_alike(run):
    typed = [
        *(gap.join("123456789") for gap in [" ", ",", ";", "\t", "\n", ", #", " 00", " ms"]),
        *["1-9", "1-4, 5-9,", "１ ２ ３ ４ ５ ６ ７ ８ ９", f"1-7 9007199254740993 {MAX_DEAL}"],
        *(f"1-8 {bad}" for bad in ["", "8", "0", "-3", "1.5", "1" * 21, "ms40000", "9-10", "x"]),
        *["1-999999999", "9-1"],
    ]
    parse = """({ parseDeals }, text) => {
        try { return parseDeals(text); } catch ({ code }) { return code; }
    }"""
    for text, theirs in zip(typed, run(["./engine/numbers.js"], parse, typed), strict=True):
        try:
            ours = list(map(str, parse_course(text)))
        except BadInput as refusal:
            ours = refusal.code
        assert theirs == ours, text
