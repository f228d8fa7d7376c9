"""Names and other short texts that users type."""

import unicodedata
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import Refusal

NAME_LENGTH = 40
TITLE_LENGTH = 60

# Persian, Indic scripts and emoji need the two joiners, and regional flags the tag characters.
_NEEDED_FORMATTING = frozenset("\u200c\u200d") | {chr(code) for code in range(0xE0020, 0xE0080)}
# Letters and symbols that draw nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_APOSTROPHES = str.maketrans("’‘ʼ", "'''")

Kind = Literal["name", "username", "reason"]
_TOO_LONG = {
    "name": gettext_lazy("A name can have at most %(most)s characters."),
    "username": gettext_lazy("A username can have at most %(most)s characters."),
    "reason": gettext_lazy("A reason can have at most %(most)s characters."),
}
_MISSING = {
    "name": gettext_lazy("Please give a name."),
    "username": gettext_lazy("Please give a username."),
    "reason": gettext_lazy("Please give a reason."),
}


def tidy(text: str) -> str:
    """One line in one Unicode form, without the controls that would disturb text around it."""
    kept = (
        character
        for character in " ".join(text.split())
        if character in _NEEDED_FORMATTING
        or (unicodedata.category(character) not in ("Cc", "Cf", "Cs") and character not in _BLANKS)
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def clean(text: str, what: Kind = "name", limit: int = NAME_LENGTH, field: str = "name") -> str:
    # Cut first, so that megabytes are refused as quickly as one letter too many.
    tidied = tidy(text[: limit * 20])
    if len(tidied) > limit or len(text) > limit * 20:
        raise Refusal("too_long", _TOO_LONG[what] % {"most": limit}, field=field)
    if all(unicodedata.category(character)[0] in "CMZ" for character in tidied):
        raise Refusal("required", str(_MISSING[what]), field=field)
    return tidied


def shown_name(name: str) -> str:
    """Results outlive a deleted account, with an empty name."""
    return name or _("Former player")


def numbered(name: str, namesake: int) -> str:
    """Tells the second Sam from the first."""
    return f"{name} ({namesake})" if namesake > 1 else name


def isolate(name: str) -> str:
    """For a name in a sentence: written right to left, it would turn the words around it."""
    return f"\u2068{name}\u2069"


def for_other_programs(text: str) -> str:
    """Outlook prints the marks that `isolate` adds, so they stay only where they are needed."""
    bare = text.replace("\u2068", "").replace("\u2069", "")
    needed = bare != text and any(unicodedata.bidirectional(c) in ("R", "AL") for c in bare)
    return text if needed else bare


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or style of apostrophe."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())
    visible = (c for c in folded if not (c.isspace() or c in _NEEDED_FORMATTING or c == "\ufe0f"))
    return "".join(visible).translate(_APOSTROPHES)
