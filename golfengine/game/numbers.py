"""Deal numbers as people type and paste them."""

import re
import unicodedata
from collections import Counter

from golfengine.errors import BadInput
from golfengine.game.deals import FIRST_TWISTER_DEAL, MAX_DEAL
from golfengine.phrases import gettext_noop
from golfengine.scoring.par import HOLES

MAX_TEXT = 2000
_MAX_DIGITS = len(str(MAX_DEAL))
_MAX_SHOWN = 30

_DASHES = re.compile("[\u2010-\u2015\u2212]")
_SPACED_RANGE = re.compile(r"(?<=\d)(?:[ ]+(?:-|to)[ ]+|\.\.\.?)(?=#?\d)")
_BULLET = re.compile(r"^[ \t]*[-*•][ \t]+", re.MULTILINE)
_SEPARATORS = re.compile(r"""(?:[\s,;、،|\[\](){}"'“”‘’]|\band\b)+""")
_NUMBER = re.compile(r"#?(ms)?(\d+)")
_THOUSANDS = re.compile(r"(?<![\d,])\d{1,3}(,\d{3})+(?![\d,])")


def parse_ranges(text: str) -> list[range]:
    """Each number or range ("1-300") in `text`, unexpanded so that a vast one costs nothing."""
    return [_parse_entry(entry) for entry in _entries(text)]


def parse_deal(text: str) -> int:
    entries = _entries(text)
    if len(entries) != 1:
        raise BadInput(gettext_noop("Give one deal number, without spaces or commas in it."))
    return _parse_number(entries[0], entries[0])


def parse_course(text: str) -> tuple[int, ...]:
    """Exactly nine different deal numbers, in the order given."""
    entries = _entries(text)
    if len(entries) != HOLES and _THOUSANDS.search(text):
        # Before anything else, or "1,000" would be refused for holding a zero.
        raise _wrong_count(entries, commas=True)
    deals: list[int] = []
    for entry in entries:
        numbers = _parse_entry(entry)
        if (size := numbers.stop - numbers.start) > HOLES:
            sentence = gettext_noop(
                "%(entry)s is a range of %(size)s deals, and a course has nine."
            )
            raise BadInput(sentence, entry=_quote(entry), size=size)
        deals.extend(numbers)
    if len(deals) != HOLES:
        raise _wrong_count([str(deal) for deal in deals])
    repeated, times = Counter(deals).most_common(1)[0]
    if times > 1:
        sentence = gettext_noop("Deal %(deal)s is repeated: the nine holes must all be different.")
        raise BadInput(sentence, deal=repeated)
    return tuple(deals)


def _entries(text: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise BadInput(
            gettext_noop("That is too long for deal numbers: the limit is %(most)s characters."),
            most=MAX_TEXT,
        )
    text = unicodedata.normalize("NFKC", text).lower()
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Cs"))
    text = _BULLET.sub("", _DASHES.sub("-", text))
    text = _SPACED_RANGE.sub("-", re.sub(r"#[ ]*", " #", text).replace("- #", "-#"))
    return [entry for entry in _SEPARATORS.split(text.strip().removesuffix(".")) if entry]


def _parse_entry(entry: str) -> range:
    first, dash, last = entry.partition("-")
    if not (first and dash):
        first = last = entry
    start, stop = _parse_number(first, entry), _parse_number(last, entry)
    if stop < start:
        sentence = gettext_noop("%(entry)s runs backwards: put the lower number first.")
        raise BadInput(sentence, entry=_quote(entry))
    return range(start, stop + 1)


def _parse_number(text: str, entry: str) -> int:
    match = _NUMBER.fullmatch(text)
    if not match:
        raise BadInput(_why_not_a_number(text), entry=_quote(entry))
    number = int(match[2])
    if number == 0:
        sentence = gettext_noop("%(entry)s is too low: deal numbers start at 1.")
        raise BadInput(sentence, entry=_quote(entry))
    if number > MAX_DEAL:
        sentence = gettext_noop("%(entry)s is too long: a deal has at most %(most)s digits.")
        raise BadInput(sentence, entry=_quote(entry), most=_MAX_DIGITS)
    if match[1] and number >= FIRST_TWISTER_DEAL:
        sentence = gettext_noop(
            "%(entry)s is another shuffle than deal %(deal)s: "
            "“ms” numbers are the same deals only below %(limit)s."
        )
        raise BadInput(sentence, entry=_quote(entry), deal=number, limit=FIRST_TWISTER_DEAL)
    return number


def _why_not_a_number(text: str) -> str:
    if re.fullmatch(r"-\d+", text):
        return gettext_noop("%(entry)s is negative: deal numbers start at 1.")
    if re.fullmatch(r"[\d.]+e\+?\d+", text):
        return gettext_noop("%(entry)s was rounded by a spreadsheet: give every digit.")
    return gettext_noop("%(entry)s is not a whole number.")


def _wrong_count(read: list[str], commas: bool = False) -> BadInput:
    if not read:
        return BadInput(gettext_noop("A course needs nine deal numbers, and none was given."))
    shown = " · ".join(entry[:_MAX_SHOWN] for entry in read[:_MAX_SHOWN])
    more = " …" if len(read) > _MAX_SHOWN else ""
    sentence = gettext_noop(
        "A course needs nine deal numbers, and this reads as %(count)s: %(read)s."
    )
    if commas:
        sentence = gettext_noop(
            "A course needs nine deal numbers, and this reads as %(count)s: %(read)s. "
            "A comma separates numbers: write 1234, not 1,234."
        )
    return BadInput(sentence, count=len(read), read=shown + more)


def _quote(entry: str) -> str:
    shown = "".join(c if c.isprintable() else "?" for c in entry[:_MAX_SHOWN])
    return f"“{shown}{'…' if len(entry) > _MAX_SHOWN else ''}”"
