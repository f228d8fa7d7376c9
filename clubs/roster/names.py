"""What becomes of each row: a name, or a stated reason why not."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from django.utils.translation import gettext as _

from clubs.roster.cells import bare, is_greeting, is_total, is_words, without_remark
from clubs.roster.columns import Layout
from clubs.roster.headings import Heading, is_title, kind_of
from clubs.roster.rows import Row
from common import lookalikes
from common.errors import Refusal
from common.text import NAME_LENGTH, clean, isolate, name_key

# A letter that could not be read, or UTF-8 read as Windows-1252.
_GARBLED = re.compile("\ufffd|[ÂÃ][\xa1-\xbf]")
_NO_NAME = re.compile(
    r"\S@\S+\.|^#(?!\d)|^anonymous$|^(printed|exported|generated|gedruckt|imprimé|impreso) ", re.I
)
_TOTAL = re.compile(r"((sub|sous|grand)[- ]?)?tota(ls?|les|ux)\b|gesamt|(summe|anzahl)\b", re.I)
_FIGURE = re.compile(r"[\d.,]*\d")
_NUMBER = re.compile(r"^\d{1,4} ")
_WHOLE_HANDICAP = re.compile(r"(?<=[^\W\d]) [-+]?\d\d?([.,]\d)?$")
_PARTS = {Heading.FULL, Heading.FIRST, Heading.LAST}
_SPARE = ([Heading.FULL], [Heading.FIRST, Heading.LAST], [Heading.NAME])


class Fate(StrEnum):
    TITLE = auto()
    HEADER = auto()
    NAME = auto()
    # Nobody is lost with it: a total, a greeting, or an email address in a line of names.
    ASIDE = auto()
    PROBLEM = auto()


@dataclass(frozen=True)
class Outcome:
    row: Row
    fate: Fate
    # The name, or why there is none.
    text: str = ""


def outcomes(rows: list[Row], header: Row, layout: Layout) -> list[Outcome]:
    """One for every row."""
    typed, last_few = _typed(rows, header, layout), [row.number for row in rows[-3:]]
    shifted = _shifted_by_a_comma(rows, header, layout)
    one_line = rows[0].number == rows[-1].number and len(rows) > 1
    seen, row_of = lookalikes.Names(), dict[str, int]()

    def outcome(row: Row, written: str) -> Outcome:
        if row.cells == header.cells:
            return Outcome(row, Fate.TITLE if _only_a_title(row) else Fate.HEADER)
        if row.number < layout.header:
            return Outcome(row, Fate.TITLE)
        if one_line and "@" in bare(row.cells[0]):
            return Outcome(row, Fate.ASIDE)
        if is_greeting(row.cells):
            aside = _("“%(text)s” does not look like a name.")
            return Outcome(row, Fate.ASIDE, aside % {"text": isolate(row.cells[0][:40])})
        parts = [part for part in map(row.at, layout.columns) if part]
        label = written if is_words(written) else row.filled[0]
        last = row.number in last_few
        if _TOTAL.match(label) or is_total(parts) or is_total(row.cells, at_the_end=last):
            return Outcome(row, Fate.ASIDE, _("This row is a total."))
        if row.number in shifted:
            problem = _("It has more cells than the header. A name with a comma needs quotes.")
            return Outcome(row, Fate.PROBLEM, problem)
        try:
            name = _name(written, figure=any(map(_FIGURE.fullmatch, parts)))
        except Refusal as refusal:
            return Outcome(row, Fate.PROBLEM, refusal.message)
        if like := seen.like(name):
            problem = _(
                "%(name)s is also on row %(row)s. Remove one, or add an initial to tell them apart."
            )
            return Outcome(
                row, Fate.PROBLEM, problem % {"name": isolate(like), "row": row_of[like]}
            )
        seen.add(name)
        row_of[name] = row.number
        return Outcome(row, Fate.NAME, name)

    return list(map(outcome, rows, typed))


def _typed(rows: list[Row], header: Row, layout: Layout) -> list[str]:
    """Each row's name, with what other columns add to one that is missing or has a namesake."""
    first, *rest = layout.columns
    at = {kind_of(cell): index for index, cell in reversed(list(enumerate(header.cells)))}
    spare = [[at[kind] for kind in kinds] for kinds in _SPARE if at.keys() >= set(kinds)]
    if not any(kind_of(header.at(column)) in _PARTS for column in layout.columns):
        spare = []

    def joined(row: Row, columns: Iterable[int]) -> str:
        return bare(" ".join(filter(None, map(row.at, columns))))

    def whole(row: Row) -> str:
        name = joined(row, layout.columns)
        lacking = not name or (rest and " " not in name)
        others = (joined(row, columns) for columns in spare if lacking)
        return next((other for other in others if other != name and name in other), name)

    names = list(map(whole, rows))
    if rest and Heading.MIDDLE in at and at[Heading.MIDDLE] not in layout.columns:
        fuller = [first, at[Heading.MIDDLE], *rest]
        names = _told_apart(names, [joined(row, fuller) if row.at(first) else "" for row in rows])
    names = _without_if_usual(_NUMBER, names)
    short = map(without_remark, _without_if_usual(_WHOLE_HANDICAP, names))
    return _told_apart(list(short), names)


def _without_if_usual(part: re.Pattern[str], names: list[str]) -> list[str]:
    """Alone, "50 Cent" is a name."""
    usual = sum(bool(part.search(name)) for name in names) > max(1, len(names) / 2)
    return [part.sub("", name) for name in names] if usual else names


def _told_apart(names: list[str], fuller: list[str]) -> list[str]:
    """Only namesakes take their `fuller` names."""
    uses = Counter(name_key(name[:80]) for name in names)
    pairs = zip(names, fuller, strict=True)
    return [full if full and uses[name_key(name[:80])] > 1 else name for name, full in pairs]


def _only_a_title(row: Row) -> bool:
    return is_title(row) and " " in row.filled[0]


def _shifted_by_a_comma(rows: list[Row], header: Row, layout: Layout) -> set[int]:
    """Rows such as `Lee, Ann,12` under `Name,Handicap`, as against those with a note at the end."""
    width, last = len(header.cells), max(layout.columns)
    body = [row for row in rows if row.number > layout.header]
    regular = [row for row in body if len(row.cells) <= width]
    single_words = any(" " not in row.at(last) for row in regular)
    words_follow = any(is_words(row.at(last + 1)) for row in regular)
    if width < 2 or (single_words and (words_follow or last + 1 == width)):
        return set()
    wide = (row for row in body if len(row.cells) > width and is_words(row.at(last + 1)))
    # "van Dyke, Ann" is given away by a word where the other rows have none.
    out_of_place = last + 1 < width and not words_follow
    return {row.number for row in wide if out_of_place or " " not in row.at(last)}


def _name(typed: str, *, figure: bool) -> str:
    """With `figure`, one of its cells is a number, as in "Paid" and "9"."""

    def problem(message: str) -> Refusal:
        return Refusal("bad_roster", message % {"text": isolate(typed[:40]), "most": NAME_LENGTH})

    if not typed:
        raise problem(_("The name is empty, though the row is not."))
    if "\n" in typed:
        raise problem(_("The name runs over more than one line. Is a quotation mark left open?"))
    if _GARBLED.search(typed):
        raise problem(_("A letter of “%(text)s” is lost, or is in another encoding."))
    if figure or _NO_NAME.search(typed[:100]) or not any(map(str.isalpha, typed)):
        raise problem(_("“%(text)s” does not look like a name."))
    if typed.count(",") > 1 or ";" in typed or re.search(r"\d{5}|:$", typed):
        raise problem(_("“%(text)s” holds more than one name, or more than a name."))
    if len(typed) > NAME_LENGTH:
        raise problem(_("“%(text)s…” is too long: a name has at most %(most)s characters."))
    return clean(typed)
