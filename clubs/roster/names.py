"""From rows of cells to checked names."""

import re
from dataclasses import dataclass

from clubs.roster.columns import Layout, cell_at, find_header, guess
from clubs.roster.files import MAX_ROWS, Row, refusal, split, too_many_rows
from common.errors import Refusal
from common.text import NAME_LENGTH, clean, name_key

_DELIMITERS = "\t;,|"
_LIST_MARK = re.compile(r"^(?:[-*•]|#\d{1,4}|\d{1,4}[.)])\s+")
_SURNAME_FIRST = re.compile(r"[^,;\t@\d\"]+, [^,;\t@\d\"]+")
_PROBLEMS_SHOWN = 10


@dataclass(frozen=True)
class Roster:
    """`notes` say what was passed over, for the preview."""

    names: list[str]
    notes: list[str]


def from_text(text: str) -> Roster:
    text = text.lstrip("\ufeff")
    delimiters = _DELIMITERS
    # Excel's own way of naming the separator.
    if declared := re.match(r'"?sep=([\t;,|])"?(?=[\r\n])', text):
        text, delimiters = text[declared.end() :], declared[1]
    tables = [split(text, delimiter) for delimiter in delimiters]
    if headed := [layout for layout in map(find_header, tables) if layout]:
        # With one column every separator finds the header, and the first, a tab, splits no name.
        return _roster(
            max(headed, key=lambda layout: len(layout.header.cells if layout.header else ()))
        )
    rows = max(tables, key=lambda rows: sum(len(row.cells) > 1 for row in rows))
    lines = [" ".join(row.cells) for row in tables[0]]
    if len(rows) == 1 and (len(rows[0].cells) > 2 or all(" " in cell for cell in rows[0].cells)):
        # One line of names with commas between them.
        rows = [Row(rows[0].number, [cell]) for cell in rows[0].cells if cell and "@" not in cell]
    elif _written_surname_first(lines) or _mostly_one_name_a_line(rows):
        rows = tables[0]
    return _roster(guess(_some(rows)))


def from_sheets(sheets: dict[str, list[Row]]) -> Roster:
    filled = {title: rows for title, rows in sheets.items() if rows}
    headed = {title: layout for title, rows in filled.items() if (layout := find_header(rows))}
    if len(headed or filled) > 1:
        titles = "” and “".join(list(headed or filled)[:2])
        raise refusal(f"The sheets “{titles}” could both be the roster. Keep only one.")
    if headed:
        return _roster(next(iter(headed.values())))
    return _roster(guess(_some(next(iter(filled.values()), []))))


def _written_surname_first(lines: list[str]) -> bool:
    """As in "Lee, Ann", where the comma is part of the name and is kept."""
    with_commas = [line for line in lines if "," in line]
    surnames = [line.partition(",")[0] for line in with_commas]
    single = 2 * sum(" " not in surname for surname in surnames) > len(surnames)
    return single and all(map(_SURNAME_FIRST.fullmatch, with_commas))


def _mostly_one_name_a_line(rows: list[Row]) -> bool:
    """Then a stray comma belongs to its line, and makes no column."""
    return 2 * sum(len(row.cells) > 1 for row in rows) < len(rows)


def _some(rows: list[Row]) -> list[Row]:
    if not rows:
        raise refusal("There are no names here.")
    return rows


def _roster(layout: Layout) -> Roster:
    if len(_some(layout.rows)) > MAX_ROWS:
        raise too_many_rows()
    seen: dict[str, int] = {}
    names, problems = [], []
    for row in layout.rows:
        try:
            name = _name(row, layout)
        except Refusal as problem:
            problems.append(f"Row {row.number}: {problem.message}")
            continue
        if (key := name_key(name)) in seen:
            problems.append(
                f"Row {row.number}: {name} is also on row {seen[key]}. "
                "Remove one, or add an initial to tell them apart."
            )
        seen[key] = row.number
        names.append(name)
    if problems:
        more = len(problems) - _PROBLEMS_SHOWN
        shown = problems[:_PROBLEMS_SHOWN] + [f"And {more} more."] * (more > 0)
        raise refusal("\n".join(shown) + "\n")
    notes = [
        f"Row {row.number} was taken as a title: “{' '.join(row.cells).strip()[:60]}”."
        for row in layout.skipped
    ]
    return Roster(names, notes)


def _name(row: Row, layout: Layout) -> str:
    def problem(message: str) -> Refusal:
        return Refusal("bad_roster", message)

    if layout.header and len(row.cells) > len(layout.header.cells):
        raise problem("it has more cells than the header. A name with a comma needs quotes.")
    typed = " ".join(cell_at(row, index) for index in layout.columns).strip()
    if not typed:
        raise problem("the name is empty, though the row is not.")
    if "\n" in typed:
        raise problem("the name runs over more than one line. Is a quotation mark left open?")
    if "\ufffd" in typed:
        raise problem("a letter of the name was lost when the file was saved.")
    if re.search(r"\S@\S+\.|^#(?!\d)|^totals?\b", typed, re.IGNORECASE) or not any(
        character.isalpha() for character in typed
    ):
        raise problem(f"“{typed[:40]}” does not look like a name.")
    typed = _LIST_MARK.sub("", typed)
    if typed.count(",") > 1 or ";" in typed or re.search(r"\d{5}|:$", typed):
        raise problem(f"“{typed[:40]}” holds more than one name, or more than a name.")
    if len(typed) > NAME_LENGTH:
        raise problem(f"“{typed[:20]}…” is too long: a name has at most {NAME_LENGTH} characters.")
    return clean(typed)
