"""The engine's codes and refusals in the player's language."""

from decimal import Decimal

from django.utils.translation import gettext, gettext_lazy, pgettext, pgettext_lazy

from common.languages.formats import decimal
from golfengine import GolfError, Rules, Undo
from golfengine.phrases import Phrase, fill
from golfengine.scoring import handicaps, par
from golfengine.solver.ratings import Difficulty

_TITLES = {
    Rules.STRICT.value: pgettext_lazy("rule set", "Strict"),
    Rules.QUEENS.value: pgettext_lazy("rule set", "Queens"),
    Rules.WRAP.value: pgettext_lazy("rule set", "Wrap"),
    Undo.FREE.value: pgettext_lazy("undo policy", "Free undo"),
    Undo.FAIR.value: pgettext_lazy("undo policy", "Fair undo"),
    Undo.NONE.value: pgettext_lazy("undo policy", "No undo"),
    Difficulty.EASY.value: pgettext_lazy("difficulty", "Easy"),
    Difficulty.MEDIUM.value: pgettext_lazy("difficulty", "Medium"),
    Difficulty.HARD.value: pgettext_lazy("difficulty", "Hard"),
}
_STATUS_LETTERS = {
    "F": pgettext_lazy("finished, in up to three letters", "F"),
    "NR": pgettext_lazy("no return, in up to three letters", "NR"),
    "NS": pgettext_lazy("did not start, in up to three letters", "NS"),
    "WD": pgettext_lazy("withdrawn, in up to three letters", "WD"),
    "DQ": pgettext_lazy("disqualified, in up to three letters", "DQ"),
    "MC": pgettext_lazy("missed the cut, in up to three letters", "MC"),
    "playing": pgettext_lazy("a card’s status in a spreadsheet", "playing"),
}
_STATUS_WORDS = {
    "NR": gettext_lazy("No return"),
    "NS": gettext_lazy("Did not start"),
    "WD": gettext_lazy("Withdrawn"),
    "DQ": gettext_lazy("Disqualified"),
    "MC": gettext_lazy("Missed the cut"),
}


def title(code: str) -> str:
    """The name of a rule set, an undo policy or a difficulty."""
    return str(_TITLES[code])


def summary(code: str) -> str:
    """What a rule set or an undo policy means."""
    return gettext((Rules(code) if code in list(Rules) else Undo(code)).summary)


def status_letters(code: str) -> str:
    """A card's status as a leaderboard shortens it."""
    return str(_STATUS_LETTERS[code])


def status_words(code: str) -> str:
    """What the letters stand for, where they stand in place of a position."""
    return str(_STATUS_WORDS.get(code, ""))


def par_text(strokes_over: int) -> str:
    if strokes_over:
        return par.par_text(strokes_over)
    return pgettext("level with par, in one or two letters", "E")


def handicap_text(value: Decimal | int | str) -> str:
    """Text is a handicap that was stored as English writes it."""
    return decimal(value if isinstance(value, str) else handicaps.handicap_text(value))


def refusal(error: GolfError) -> str:
    values = {
        name: gettext(value) if isinstance(value, Phrase) else value
        for name, value in error.values.items()
    }
    return fill(gettext(error.sentence), values)
