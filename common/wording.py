"""The engine's codes and refusals in the player's language."""

from django.utils.translation import gettext, pgettext_lazy

from golfengine import GolfError, Rules, Undo
from golfengine.phrases import Phrase, fill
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


def title(code: str) -> str:
    """The name of a rule set, an undo policy or a difficulty."""
    return str(_TITLES[code])


def summary(code: str) -> str:
    """What a rule set or an undo policy means."""
    return gettext((Rules(code) if code in list(Rules) else Undo(code)).summary)


def refusal(error: GolfError) -> str:
    values = {
        name: gettext(value) if isinstance(value, Phrase) else value
        for name, value in error.values.items()
    }
    return fill(gettext(error.sentence), values)
