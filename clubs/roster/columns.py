"""Telling which rows and columns of a table hold the names."""

import re
import unicodedata
from dataclasses import dataclass

from clubs.roster.files import Row, refusal

_HEADER_WITHIN = 20

_FULL = {"fullname", "membername", "membersname", "playername", "playersname", "displayname"}
_PLAIN = {"name", "names", "nom", "nombre", "nome", "naam", "namn", "navn"}
_FIRST = {
    "first",
    "firstname",
    "firstnames",
    "forename",
    "forenames",
    "given",
    "givenname",
    "fname",
}
_FIRST |= {"christianname", "vorname", "prenom", "voornaam"}
_LAST = {"last", "lastname", "surname", "family", "familyname", "secondname", "lname", "nachname"}
_LAST |= {"apellido", "apellidos", "cognome", "achternaam", "nomdefamille"}
# These may as well be a title, or head a column of membership numbers.
_WEAK = {"member", "members", "player", "players", "golfer", "golfers", "competitor", "entrant"}

_TITLE = re.compile(
    r"\b(club|members?(hip)?|players|roster|list|society|league|season|report|export(ed)?|"
    r"generated|(19|20)\d\d)\b|:$|^#(?!\d)",
    re.IGNORECASE,
)
_ADD_HEADER = "Add a header row with “Name”, or with “First name” and “Last name”."


@dataclass(frozen=True)
class Layout:
    """A name is its `columns` joined. `skipped` are the titles above the names."""

    columns: tuple[int, ...]
    rows: list[Row]
    skipped: list[Row]
    header: Row | None = None


def find_header(rows: list[Row]) -> Layout | None:
    for candidates in (_name_columns, _weak_column):
        # A lone cell with a heading right below it is a title, as "Members" is above "Player".
        for index, row in enumerate(rows[:_HEADER_WITHIN]):
            columns = candidates(row)
            if columns and not (len(row.cells) == 1 and _is_heading(rows[index + 1 : index + 2])):
                body = [later for later in rows[index + 1 :] if later.cells != row.cells]
                return Layout(columns, body, rows[:index], row)
    return None


def guess(rows: list[Row]) -> Layout:
    """For a table with no header that we know."""
    titles = 0
    while titles < len(rows) - 1 and _is_title(rows[titles]):
        titles += 1
    body = rows[titles:]
    texts: dict[int, list[str]] = {}
    for row in body:
        for index, cell in enumerate(row.cells):
            if cell:
                texts.setdefault(index, []).append(cell)
    wordy = sorted(i for i, cells in texts.items() if 2 * sum(map(_is_words, cells)) > len(cells))
    if not wordy:
        raise refusal(f"Row {body[0].number} and those after it hold no names. {_ADD_HEADER}")
    others = [index for index in texts if index not in wordy]
    if len(body) > 1 and any(_is_words(cell_at(body[0], index)) for index in others):
        raise refusal(
            f"Row {body[0].number} looks like a header, but heads no names. {_ADD_HEADER}"
        )
    if len(wordy) > 2 or (len(wordy) == 2 and not _first_and_last(texts, wordy, len(body))):
        row = next((row for row in body if cell_at(row, wordy[1])), body[0])
        raise refusal(
            f"Row {row.number} has words in more than one column, and no header says which "
            f"is the name. {_ADD_HEADER}"
        )
    return Layout(tuple(wordy), body, rows[:titles])


def cell_at(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _key(cell: str) -> str:
    bare = re.sub(r"\(.*?\)", "", unicodedata.normalize("NFKD", cell).casefold())
    return "".join(character for character in bare if character.isalnum())


def _find(row: Row, headings: set[str]) -> int | None:
    found = [index for index, cell in enumerate(row.cells) if _key(cell) in headings]
    if len(found) > 1:
        both = "” and “".join(row.cells[index] for index in found[:2])
        raise refusal(f"Row {row.number} has two name columns, “{both}”. Remove or rename one.")
    return found[0] if found else None


def _name_columns(row: Row) -> tuple[int, ...]:
    full, plain, first, last = (_find(row, kind) for kind in (_FULL, _PLAIN, _FIRST, _LAST))
    # Beside only a first or only a last name, a plain "Name" is the other half.
    for choice in (
        (full,),
        (first, last),
        (plain, last),
        (first, plain),
        (plain,),
        (first,),
        (last,),
    ):
        if None not in choice:
            return tuple(index for index in choice if index is not None)
    return ()


def _weak_column(row: Row) -> tuple[int, ...]:
    return () if (index := _find(row, _WEAK)) is None else (index,)


def _is_heading(rows: list[Row]) -> bool:
    return any(_name_columns(row) or _weak_column(row) for row in rows)


def _is_title(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) == 1 and bool(_TITLE.search(filled[0]))


def _is_words(cell: str) -> bool:
    letters = sum(character.isalpha() for character in cell)
    return "@" not in cell and letters > sum(character.isdigit() for character in cell)


def _first_and_last(texts: dict[int, list[str]], columns: list[int], rows: int) -> bool:
    """Side by side, both filled in nearly every row, and the first mostly single words."""
    first, last = (texts[index] for index in columns)
    single = sum(" " not in cell for cell in first)
    filled = 4 * min(len(first), len(last)) >= 3 * rows
    return columns[1] == columns[0] + 1 and filled and 2 * single > len(first)
