"""The best guess at which row is the header and which columns hold the names."""

import re
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from clubs.roster.cells import is_words
from clubs.roster.headings import Heading, find_header, is_title, kind_of
from clubs.roster.rows import Row
from common.text import isolate

# Headings that are not in our lists, but look like part of a name.
_PART_OF_A_NAME = re.compile(r"nam|n[oa]+m|navn|initial|apel|known|called", re.IGNORECASE)
# Alone, these words may head something else: first places, or a family membership.
_LOOSE_HALVES = {"first", "last", "family", "given"}
_TICKS = {"yes", "no", "y", "n", "x", "true", "false", "ja", "nein", "oui", "non", "sí", "si"}
_ANONYMOUS = {"anonymous", "anonym", "anonyme", "anónimo"}
_NO_HALF = {Heading.NOT_A_NAME, Heading.HANDICAP, Heading.MIDDLE, Heading.SUFFIX}
_BEST_FIRST = (
    (Heading.FULL,),
    (Heading.FIRST, Heading.LAST),
    (Heading.NAME, Heading.LAST),
    (Heading.FIRST, Heading.NAME),
    (Heading.NAME,),
    (Heading.FIRST,),
    (Heading.LAST,),
    (Heading.PERSON,),
    (Heading.SOME_NAME,),
)


@dataclass(frozen=True)
class Layout:
    """A name is its `columns` joined, in each row after row number `header`, which may be 0."""

    header: int
    columns: tuple[int, ...]
    # Why the organiser has to check it.
    doubt: str = ""


@dataclass
class _Column:
    index: int
    heading: str
    cells: list[str]

    @cached_property
    def kind(self) -> Heading:
        return kind_of(self.heading)

    @cached_property
    def wordy(self) -> bool:
        named = (is_words(cell) and cell.casefold() not in _ANONYMOUS for cell in self.cells)
        return 2 * sum(named) > len(self.cells)

    @cached_property
    def repeats(self) -> bool:
        """One word all the way down is no whole name, though a family's surname is one."""
        whole = self.kind in (Heading.FULL, Heading.NAME, Heading.SOME_NAME, Heading.PERSON)
        return whole and len(self.cells) > 1 and len(set(self.cells)) == 1

    @cached_property
    def ticks(self) -> bool:
        """As under "Family" or "Junior", and not a member whose surname is No."""
        loose = self.kind == Heading.UNKNOWN or self.heading.casefold() in _LOOSE_HALVES
        return loose and all(cell.casefold() in _TICKS for cell in self.cells)

    @cached_property
    def whole_names(self) -> bool:
        return self.wordy and 2 * sum(" " in cell for cell in self.cells) >= len(self.cells)


def guess(rows: list[Row]) -> Layout:
    header = find_header(rows)
    return _by_headings(header, rows) if header else _by_contents(rows)


def _columns(rows: list[Row], header: Row) -> list[_Column]:
    width = max(len(row.cells) for row in [header, *rows])
    return [
        _Column(index, header.at(index), [cell for row in rows if (cell := row.at(index))])
        for index in range(width)
    ]


def _by_headings(header: Row, rows: list[Row]) -> Layout:
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    columns = _columns(body, header)
    named = any(column.kind == Heading.NAME for column in columns)
    wordy = [column for column in columns if column.wordy and not (named and column.ticks)]
    if not any(column.kind == Heading.FIRST for column in wordy):
        wordy = [column for column in wordy if not column.repeats]
    chosen = _choose(wordy) or _choose(columns)
    doubt = _doubt(header, chosen, wordy)
    if likelier := [each for each in wordy if each.whole_names and doubt and not chosen[0].wordy]:
        return Layout(header.number, (likelier[0].index,), doubt)
    if len(chosen) == 2:
        chosen[1:1] = [column for column in columns if column.kind == Heading.PARTICLE][:1]
        chosen += [column for column in columns if column.kind == Heading.SECOND_LAST][:1]
        chosen += [each for each in columns if each.kind == Heading.SUFFIX and each.cells][:1]
    elif doubt and not chosen[0].whole_names and (other := _other_half(chosen[0], wordy)):
        chosen = [other, *chosen] if chosen[0].kind != Heading.FIRST else [*chosen, other]
    return Layout(header.number, tuple(column.index for column in chosen[:3]), doubt)


def _choose(columns: list[_Column]) -> list[_Column]:
    by_kind = {column.kind: column for column in reversed(columns)}
    name = by_kind.get(Heading.NAME)
    for kinds in _BEST_FIRST:
        if all(kind in by_kind for kind in kinds):
            chosen = [by_kind[kind] for kind in kinds]
            # Beside only a first or a last name, "Name" is the other half, unless it has both.
            if name in chosen and name and all(_within(column, name) for column in chosen):
                return [name]
            return chosen
    return []


def _within(half: _Column, name: _Column) -> bool:
    pairs = zip(half.cells, name.cells, strict=False)
    return 2 * sum(f" {part} " in f" {whole} " for part, whole in pairs) > len(name.cells)


def _doubt(header: Row, chosen: list[_Column], wordy: list[_Column]) -> str:
    others = [column for column in wordy if column not in chosen]
    for column in chosen:
        if twin := next((other for other in others if other.kind == column.kind), None):
            return _("Row %(row)s has two name columns, “%(one)s” and “%(other)s”.") % {
                "row": header.number,
                "one": isolate(column.heading),
                "other": isolate(twin.heading),
            }
    unsure = _unsure_halves(chosen, others) if chosen[1:] else _unsure_whole(chosen[0], others)
    message = _("The headings in row %(row)s do not say for certain which columns hold the name.")
    return message % {"row": header.number} if unsure else ""


def _unsure_halves(chosen: list[_Column], others: list[_Column]) -> bool:
    low, high = sorted(column.index for column in chosen)
    between = (each for each in others if low < each.index < high and each.kind == Heading.UNKNOWN)
    if any(all(cell.islower() for cell in each.cells) for each in between):
        return True  # perhaps "van der"
    loose = [column for column in chosen if column.heading.casefold() in _LOOSE_HALVES]
    whole = [each for each in chosen + others if each.kind == Heading.NAME and each.whole_names]
    return any(not _within(half, name) for half in loose for name in whole)


def _unsure_whole(column: _Column, others: list[_Column]) -> bool:
    if not column.wordy:
        return bool(others)
    if column.kind in (Heading.PERSON, Heading.LAST, Heading.FIRST):
        # "Ann Lee, Member" may be no header at all.
        before = [each for each in others if each.index < column.index]
        if any(each.kind == Heading.UNKNOWN and each.whole_names for each in before):
            return True
    half = column.kind in (Heading.FIRST, Heading.LAST) or not column.whole_names
    return half and column.kind != Heading.FULL and _other_half(column, others) is not None


def _other_half(column: _Column, wordy: list[_Column]) -> _Column | None:
    # In English, "Name" is the whole name unless another heading says otherwise.
    plain = column.heading.casefold() == "name" or column.kind == Heading.SOME_NAME
    plain |= column.kind == Heading.PERSON and column.index == 0
    for other in wordy:
        if other is column or not other.heading or other.kind in _NO_HALF:
            continue
        if _PART_OF_A_NAME.search(other.heading):
            return other
        varied = 2 * len(set(other.cells)) > len(other.cells)
        if not plain and varied and abs(other.index - column.index) == 1:
            return other
    return None


def _by_contents(rows: list[Row]) -> Layout:
    titles = 0
    while titles < len(rows) - 1 and is_title(rows[titles]):
        titles += 1
    body, header = rows[titles:], rows[titles - 1].number if titles else 0
    top = body[0]
    columns = _columns(body, Row(0, []))
    wordy = [column for column in columns if column.wordy]
    if not wordy:
        message = _("Row %(row)s and those after it seem to hold no names.")
        return Layout(header, (0,), message % {"row": top.number})
    if len(wordy) == 2 and _holds_notes(wordy[1], wordy[0], body):
        del wordy[1]
    halves = len(wordy) > 1 and _first_and_last(wordy[0], wordy[1], len(body))
    best = wordy[:2] if halves else [next((c for c in wordy if c.whole_names), wordy[0])]
    indexes = tuple(column.index for column in best)
    if any(is_words(top.at(column.index)) for column in columns if not column.wordy):
        message = _("Row %(row)s looks like a header, but none of its headings is “Name”.")
        return Layout(top.number, indexes, message % {"row": top.number})
    if len(wordy) > len(best):
        row = next((row for row in body if row.at(wordy[1].index)), top)
        message = _(
            "Row %(row)s has words in more than one column, and no header says which is the name."
        )
        return Layout(header, indexes, message % {"row": row.number})
    return Layout(header, indexes)


def _holds_notes(column: _Column, names: _Column, rows: list[Row]) -> bool:
    """It is mostly empty, and has something only beside whole names."""
    noted = [row for row in rows if row.at(column.index)]
    return 2 * len(noted) <= len(rows) and all(" " in row.at(names.index) for row in noted)


def _first_and_last(first: _Column, last: _Column, rows: int) -> bool:
    """Side by side, both filled in nearly every row, and the first mostly single words."""
    filled = 4 * min(len(first.cells), len(last.cells)) >= 3 * rows
    return last.index == first.index + 1 and filled and not first.whole_names
