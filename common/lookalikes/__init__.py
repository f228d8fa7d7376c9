"""Names that a reader could take for each other, by Unicode's confusable skeletons (UTS #39).

Nothing here is stored, so people who already have such names keep them, and the data can change.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import resources

from common.text import name_key, tidy

# Spaces, and the default-ignorable characters that `tidy` leaves in.
_UNSEEN = re.compile(
    "[ \u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)


class Names:
    """Names in use. Asking about one more takes the same time however many there are."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        # Backwards, so that the first of several is the one kept.
        self._by_reading = {each: name for name in [*names][::-1] for each in _readings(name)}

    def add(self, name: str) -> None:
        for reading in _readings(name):
            self._by_reading.setdefault(reading, name)

    def like(self, name: str) -> str | None:
        """The name in use that this one equals or could be taken for."""
        found = (self._by_reading.get(reading) for reading in _readings(name))
        return next(filter(None, found), None)


@lru_cache(maxsize=5000)  # a club's names are all read again for each person who joins
def _readings(name: str) -> tuple[str, ...]:
    """One key cannot do: "I" is like both "i" and "l", yet Ian is not Lan, nor Mia Mla."""
    key = name_key(name)
    as_drawn = _skeleton(unicodedata.normalize("NFKC", tidy(name)))
    # By now a capital I is an "l", so a capital L has to stay apart from it.
    any_case = "L".join(_skeleton(part.casefold()) for part in as_drawn.split("L"))
    return f"key {key}", f"drawn {_skeleton(key)}", f"cased {any_case}"


def _skeleton(text: str) -> str:
    seen = unicodedata.normalize("NFD", _UNSEEN.sub("", text))
    return unicodedata.normalize("NFD", seen.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    data = resources.files(__name__).joinpath("confusables.txt").read_text("utf-8-sig")
    return {
        int(source, 16): "".join(chr(int(code, 16)) for code in target.split())
        for source, target in re.findall(r"^(\w+) ;\s([\dA-F ]+)", data, re.MULTILINE)
    }
