"""Each person's colour and mark. common/people.js does the same sums, and people.css draws them."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

# With no common factor, so that neighbours differ in both and a pair comes round once in 132.
COLOURS, SHAPES = 11, 12
BADGES = COLOURS * SHAPES


def badge_number(entrant: int) -> int:
    """A roster's names, whose ids are negative, are spread out from the players who come next."""
    return (entrant if entrant >= 0 else 66 - 5 * entrant) % BADGES


def badge(player_id: int | None) -> SafeString:
    """To go beside the name, which is what a screen reader says. A board's row has such an id."""
    return _badge(badge_number(player_id or 0))


@cache
def _badge(number: int) -> SafeString:
    markup = '<span class="badge" data-colour="{}" data-shape="{}" aria-hidden="true"></span>'
    return format_html(markup, number % COLOURS, number % SHAPES)
