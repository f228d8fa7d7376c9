"""The engine's sentences reach gettext whole, and its values are filled in afterwards."""

import pickle

import pytest

from common import wording
from golfengine import GolfError, Position, Rules, Undo
from golfengine.game.numbers import parse_course
from golfengine.solver.ratings import Difficulty


def refused(attempt):
    with pytest.raises(GolfError) as caught:
        attempt()
    return caught.value


def test_a_refusal_and_the_cards_in_it_are_translated(monkeypatch):
    german = {
        "%(card)s does not go on %(waste)s.": "%(card)s passt nicht auf %(waste)s.",
        "a 4": "eine 4",
        "a 7": "eine 7",
    }
    monkeypatch.setattr(wording, "gettext", german.__getitem__)
    error = refused(lambda: Position.deal(1).after("d41"))
    assert str(error) == "A 4 does not go on a 7."
    assert wording.refusal(error) == "Eine 4 passt nicht auf eine 7."


@pytest.mark.parametrize("typed", ["", "1-8 100%", "1-8 %(entry)s", "1,000", "1-8 3", "9-1"])
def test_what_was_typed_stays_text_even_from_another_process(typed):
    error = refused(lambda: parse_course(typed))
    copy = pickle.loads(pickle.dumps(error))
    assert wording.refusal(copy) == str(copy) == str(error)
    assert "%" not in typed or typed[4:].split("(")[0] in str(error)


def test_every_term_has_its_own_words():
    terms = [*Rules, *Undo, *Difficulty]
    assert len({wording.title(term) for term in terms}) == len(terms)
    assert wording.summary("none") == "Every move stands."
    assert wording.summary("wrap").startswith("Kings and Aces")
