"""What becomes of each row: a name, or a stated reason why not."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

from django.utils.translation import gettext as _

from clubs.roster.columns import Layout
from clubs.roster.headings import is_title, is_words
from clubs.roster.rows import Row
from common import lookalikes
from common.errors import Refusal
from common.text import NAME_LENGTH, clean, isolate

_LIST_MARK = re.compile(r"^(?:[-*•]|#\d{1,4}|\d{1,4}[.)])\s+")
# A letter that could not be read, or UTF-8 read as Windows-1252.
_GARBLED = re.compile("\ufffd|[ÂÃ][\xa1-\xbf]")
_NO_NAME = re.compile(r"\S@\S+\.|^#(?!\d)|^totals?\b", re.IGNORECASE)


class Fate(StrEnum):
    TITLE = auto()
    HEADER = auto()
    NAME = auto()
    # An email address in a line of names.
    ADDRESS = auto()
    PROBLEM = auto()


@dataclass(frozen=True)
class Outcome:
    row: Row
    fate: Fate
    # The name, or the problem.
    text: str = ""


def outcomes(rows: list[Row], layout: Layout) -> list[Outcome]:
    """One for every row."""
    header = next((row for row in rows if row.number == layout.header), Row(0, []))
    shifted = _shifted_by_a_comma(rows, header, layout)
    one_line = rows[0].number == rows[-1].number and len(rows) > 1
    seen, row_of = lookalikes.Names(), dict[str, int]()

    def outcome(row: Row) -> Outcome:
        if row.cells == header.cells:
            return Outcome(row, Fate.TITLE if _only_a_title(row) else Fate.HEADER)
        if row.number < layout.header:
            return Outcome(row, Fate.TITLE)
        if one_line and "@" in row.cells[0]:
            return Outcome(row, Fate.ADDRESS)
        if row.number in shifted:
            problem = _("It has more cells than the header. A name with a comma needs quotes.")
            return Outcome(row, Fate.PROBLEM, problem)
        try:
            name = _name(" ".join(filter(None, map(row.at, layout.columns))))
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

    return [outcome(row) for row in rows]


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


def _name(typed: str) -> str:
    def problem(message: str) -> Refusal:
        return Refusal("bad_roster", message % {"text": isolate(typed[:40]), "most": NAME_LENGTH})

    if not typed:
        raise problem(_("The name is empty, though the row is not."))
    if "\n" in typed:
        raise problem(_("The name runs over more than one line. Is a quotation mark left open?"))
    if _GARBLED.search(typed):
        raise problem(_("A letter of “%(text)s” is lost, or is in another encoding."))
    if _NO_NAME.search(typed[:100]) or not any(character.isalpha() for character in typed):
        raise problem(_("“%(text)s” does not look like a name."))
    typed = _LIST_MARK.sub("", typed)
    if typed.count(",") > 1 or ";" in typed or re.search(r"\d{5}|:$", typed):
        raise problem(_("“%(text)s” holds more than one name, or more than a name."))
    if len(typed) > NAME_LENGTH:
        raise problem(_("“%(text)s…” is too long: a name has at most %(most)s characters."))
    return clean(typed)
