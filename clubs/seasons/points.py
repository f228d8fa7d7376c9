"""A season's points by place."""

import re
import unicodedata
from itertools import pairwise

from django.utils.translation import gettext as _

from common.errors import Refusal

_TOP_TEN = (500, 460, 420, 390, 360, 330, 300, 280, 260, 240)
USUAL = (*_TOP_TEN, *range(220, 100, -10), *range(100, 0, -5))

_MAX_PLACES = 200
_MAX_POINTS = 100_000


def read(typed: str) -> list[int]:
    entries = re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", typed[: _MAX_PLACES * 20]))
    for entry in entries:
        if not (entry.isdecimal() and len(entry) < 10 and int(entry) <= _MAX_POINTS):
            message = _("“%(typed)s” is not a whole number from 0 to %(most)s.")
            raise _refusal(message % {"typed": entry[:20], "most": _MAX_POINTS})
    points = [int(entry) for entry in entries]
    if not 1 <= len(points) <= _MAX_PLACES:
        raise _refusal(_("Give the points for 1 to %(most)s places.") % {"most": _MAX_PLACES})
    for place, (higher, lower) in enumerate(pairwise(points), start=2):
        if lower > higher:
            message = _(
                "Place %(place)s would get %(lower)s, more than the %(higher)s above it. "
                "A comma separates places, so write 1000, not 1,000."
            )
            raise _refusal(message % {"place": place, "lower": lower, "higher": higher})
    return points


def _refusal(message: str) -> Refusal:
    return Refusal("bad_points", message, field="points")
