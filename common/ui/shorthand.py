"""Golf's shorthand in plain words, for the key under a board or a card."""

from collections.abc import Iterable
from functools import cache

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from common.wording import par_text


def explain(terms: Iterable[str]) -> list[tuple[str, str]]:
    """Each term as a board writes it, with its meaning. The key's template draws "marks"."""
    meanings = _meanings(get_language())
    return [meanings[term] for term in terms if term != "marks"]


@cache
def _meanings(language: str | None) -> dict[str, tuple[str, str]]:
    return _of_scores() | _of_formats() | _of_matches()


def _of_scores() -> dict[str, tuple[str, str]]:
    return {
        "to_par": (
            f"-2, {par_text(0)}, +3",
            _("Under, level with or over par, which is 5 a hole. Lower is better."),
        ),
        "tied": (pgettext("tied", "T%(position)s") % {"position": 2}, _("Tied for second place.")),
        "rounds": (
            pgettext("round, in one letter", "R%(number)s") % {"number": 1},
            _("The first round."),
        ),
        "gross": (_("Gross"), _("The score as played.")),
        "net": (_("Net"), _("The score less the player’s handicap.")),
        "handicap": (_("Handicap"), _("Strokes taken off a score, so that anyone can win.")),
        "plays_off": (_("Plays off"), _("The handicap in whole strokes, as an event uses it.")),
        "plus": ("+3", _("A handicap so good that strokes are added.")),
    }


def _of_formats() -> dict[str, tuple[str, str]]:
    return {
        "stableford": (
            _("Stableford"),
            _(
                "A hole of 4 to 6 earns 2 points. Lower scores earn up to 5, and 10 or more "
                "earns none. The most points win."
            ),
        ),
        "skins": (
            _("Skins"),
            _("The lowest score on a hole wins its skin. After a tie it passes to the next hole."),
        ),
        "teams": (_("Teams"), _("On each hole, only a team’s best scores count.")),
        "season": (_("Points"), _("Each event gives points by position. The most points win.")),
        "double": ("×2", _("Double points")),
    }


def _of_matches() -> dict[str, tuple[str, str]]:
    return {
        "seed": ("1, 2, 3…", _("The seeding, with the favourite first.")),
        "up": (_("%(holes)s up") % {"holes": 2}, _("Two holes ahead.")),
        "margin": ("3&2", _("Won by three holes, with only two left to play.")),
        "bye": (_("bye"), _("Through with no opponent.")),
        "walkover": (_("walkover"), _("The opponent did not play, or dropped out.")),
        "void": (_("void"), _("Neither played, or both were disqualified, so both are out.")),
        "countback": (_("on countback"), _("Level after nine, so the last hole won decides.")),
    }
