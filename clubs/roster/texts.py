"""From a text file to rows: its encoding, and what separates its cells."""

import csv
import io
import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.roster import contacts
from clubs.roster.cells import bare, is_greeting
from clubs.roster.headings import find_header
from clubs.roster.rows import MAX_ROWS_WITH_EMPTY, Row, filled_rows, refusal, wrong_format
from common.encodings import encoding_of

# A tab comes first, since it splits no name: with no tabs it leaves each line whole.
SEPARATORS = "\t;,|"

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": gettext_lazy("This is an old .xls, a locked workbook or a document."),
    rb"%PDF": gettext_lazy("This is a PDF document."),
    rb"\{\\rtf": gettext_lazy("This is a rich text (RTF) document."),
    rb"<(!doctype|html|table|\?xml)": gettext_lazy("This is a web page or an XML file."),
}
_SURNAME_FIRST = re.compile(r"[^,;\t@\d\"]+, [^,;\t@\d\"]+")


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding it was read in. A byte that is no letter there becomes U+FFFD."""
    start = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
    for signature, cause in _OTHER_FORMATS.items():
        if re.match(signature, start, re.IGNORECASE):
            raise wrong_format(str(cause))
    encoding = encoding or encoding_of(data)
    text = data.decode(encoding, "replace").lstrip("\ufeff").rstrip("\x1a\0")
    if re.search("[\0-\x08\x0e-\x1f]", text):
        raise wrong_format(_("This file is not text."))
    return text, encoding


def split(text: str, separator: str = "") -> list[Row]:
    """With no `separator`, by the one that makes the best table."""
    # Some exports end a line with CR CR LF. Each run is matched once, however long.
    text = re.sub("\r+\n?", lambda run: "\n" if run[0][-1] == "\n" else "\n" * len(run[0]), text)
    text = re.sub("[\x85\u2028\u2029]", "\n", text).rstrip()
    # Excel's own way of naming the separator.
    if declared := re.match(r'"?sep=([\t;,|])"?(?=\n)', text):
        text, separator = text[declared.end() :], separator or declared[1]
    if separator:
        return _cells(text, separator)
    if people := contacts.in_vcards(text) or contacts.recipients(text):
        return filled_rows(([person] for person in people), iter(range(MAX_ROWS_WITH_EMPTY)))
    tables = {each: _cells(text, each) for each in SEPARATORS if each == "\t" or each in text}
    # A greeting's comma says nothing about the list, and separates nothing.
    greetings = {row.number: row for row in tables["\t"] if is_greeting(row.cells)}
    if not greetings or '"' in text:
        return _best_table(tables)
    for rows in tables.values():
        rows[:] = [row for row in rows if row.number not in greetings]
    return sorted([*_best_table(tables), *greetings.values()])


def _cells(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return filled_rows(reader, iter(range(MAX_ROWS_WITH_EMPTY)))
    except csv.Error:
        message = _("Line %(line)s has a cell that never ends.") % {"line": reader.line_num}
        raise refusal(message) from None


def _best_table(tables: dict[str, list[Row]]) -> list[Row]:
    lines = tables["\t"]
    headed = [(len(row.cells), rows) for rows in tables.values() if (row := find_header(rows))]
    width, rows = max(headed, key=lambda found: found[0], default=(0, lines))
    if width > 1 or 2 * _rows_split(lines) > len(lines):
        return rows
    separator, rows = max(tables.items(), key=lambda table: _rows_split(table[1]))
    if not _rows_split(rows):
        # A column of a wider sheet leaves its separators at the ends of the lines.
        return min(tables.values(), key=lambda rows: sum(len(row.cells[0]) for row in rows))
    if len(rows) == 1 and (len(rows[0].cells) > 2 or all(" " in cell for cell in rows[0].cells)):
        # One line of names with commas between them.
        *most, last = rows[0].filled
        people = [*most, *re.split("(?:^| )(?:and|und|et) ", last)]
        return [Row(rows[0].number, [person]) for person in people if person]
    if _written_surname_first(lines):
        return lines
    one_name_a_line = headed or 2 * _rows_split(rows) < len(rows)
    return lines if one_name_a_line and not _saved_as_cells(lines, rows, separator) else rows


def _rows_split(rows: list[Row]) -> int:
    return sum(len(row.cells) > 1 for row in rows)


def _written_surname_first(lines: list[Row]) -> bool:
    """As in "Lee, Ann", where the comma is part of the name and is kept."""
    with_commas = [whole for line in lines if "," in (whole := bare(" ".join(line.cells)))]
    surnames = [line.partition(",")[0] for line in with_commas]
    single = 2 * sum(" " not in surname for surname in surnames) > len(surnames)
    return single and all(map(_SURNAME_FIRST.fullmatch, with_commas))


def _saved_as_cells(lines: list[Row], rows: list[Row], separator: str) -> bool:
    """As in "Ann Lee,paid" or "Ann,": a spreadsheet's separator, and not a typist's comma."""
    if any(line.cells[-1].endswith(separator) for line in lines[:2]):
        return True
    spaced = separator == "," and any(", " in line.cells[0] for line in lines)
    return not spaced and all(" " in row.cells[0] for row in rows if len(row.cells) > 1)
