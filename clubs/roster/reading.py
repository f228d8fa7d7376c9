"""A whole file, read by our best guess or as the organiser chooses."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.roster import handicaps, texts, workbooks
from clubs.roster.cells import is_greeting, is_total
from clubs.roster.columns import Layout, guess
from clubs.roster.headings import find_header
from clubs.roster.names import Fate, Outcome, outcomes
from clubs.roster.rows import MAX_BYTES, MAX_ROWS, Row, refusal, too_many_rows
from common import encodings
from common.text import isolate

_ROWS_NAMED = 10
# Only the command says this: the preview has a menu.
_ASSUMED = (
    "The file was read as Windows-1252. If letters look wrong, choose another with --encoding, "
    "such as cp1250 (Central European), cp1251 (Cyrillic) or mac_roman."
)


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is guessed."""

    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    layout: Layout | None = None


@dataclass(frozen=True)
class Roster:
    """`notes` say what was assumed or passed over."""

    names: list[str]
    notes: list[str]


@dataclass(frozen=True)
class Reading:
    outcomes: list[Outcome]
    layout: Layout
    # Why the organiser has to check the guess.
    doubts: list[str]
    assumed_encoding: bool
    # A workbook's sheets, and the one that was read.
    sheets: list[str]
    sheet: str
    # Any column of handicaps, and what it holds beside each name, by the row's number.
    handicap_column: int | None
    handicap_cells: dict[int, str]

    def handicap(self, row: Row) -> Decimal | None:
        return handicaps.figure(self.handicap_cells.get(row.number, ""))

    def handicap_problem(self, row: Row) -> str:
        cell = self.handicap_cells.get(row.number)
        return handicaps.not_one(cell) if cell and self.handicap(row) is None else ""

    def having(self, fate: Fate) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.fate == fate]

    @property
    def width(self) -> int:
        return max(len(outcome.row.cells) for outcome in self.outcomes)

    @property
    def names(self) -> list[str]:
        return [outcome.text for outcome in self.having(Fate.NAME)]


def read(data: bytes, choices: Choices) -> Reading:
    """Refuses only a file that cannot be shown as a table."""
    if len(data) > MAX_BYTES:
        raise refusal(_("A roster can be at most 2 MB."))
    sheets: dict[str, list[Row]] = {}
    sheet = sheet_doubt = encoding = ""
    if workbooks.is_workbook(data):
        sheets = workbooks.read_sheets(data)
        sheet, sheet_doubt = (choices.sheet, "") if choices.sheet in sheets else _best_sheet(sheets)
        rows = sheets.get(sheet, [])
    else:
        text, encoding = texts.decode(data, choices.encoding)
        rows = texts.split(text, choices.separator)
    if not rows:
        raise refusal(_("There are no names here."))
    listed = [row for row in rows if not (is_total(row.cells) or is_greeting(row.cells))]
    layout = choices.layout or guess(listed or rows)
    if sum(row.number > layout.header for row in rows) > MAX_ROWS:
        raise too_many_rows()
    header = next((row for row in rows if row.number == layout.header), Row(0, []))
    fates = outcomes(rows, header, layout)
    column, cells = handicaps.cells(header, [each.row for each in fates if each.fate == Fate.NAME])
    return Reading(
        outcomes=fates,
        layout=layout,
        doubts=[doubt for doubt in (sheet_doubt, layout.doubt) if doubt],
        assumed_encoding=encoding == encodings.ASSUMED and not choices.encoding,
        sheets=list(sheets),
        sheet=sheet,
        handicap_column=column,
        handicap_cells=cells,
    )


def from_file(data: bytes, encoding: str = "") -> Roster:
    return unasked(read(data, Choices(encoding)))


def unasked(reading: Reading) -> Roster:
    """For when nobody can be asked: refuses wherever the preview would ask or leave someone out."""
    if reading.doubts:
        advice = _(
            "Choose the sheet, the header row and the name columns in the preview of “Add members”,"
            " or keep one sheet, headed “Name” or “First name” and “Last name”."
        )
        raise refusal(*reading.doubts, advice)
    assumed = [_ASSUMED] if reading.assumed_encoding else []
    if problems := reading.having(Fate.PROBLEM):
        sentence = _("Row %(row)s: %(problem)s")
        listed = [sentence % {"row": each.row.number, "problem": each.text} for each in problems]
        raise refusal(*_first_few(listed), *assumed)
    if not reading.names:
        raise refusal(_("There are no names here."))
    return Roster(reading.names, assumed + _first_few(_passed_over(reading)))


def from_text(text: str) -> Roster:
    return from_file(text.encode(errors="replace"), "utf-8")


def _best_sheet(sheets: dict[str, list[Row]]) -> tuple[str, str]:
    """Its title, and any doubt about it."""
    likely = [title for title, rows in sheets.items() if find_header(rows)] or list(sheets) or [""]
    if len(likely) == 1:
        return likely[0], ""
    doubt = _("The sheets “%(one)s” and “%(other)s” could both be the roster.")
    return likely[0], doubt % {"one": isolate(likely[0]), "other": isolate(likely[1])}


def _passed_over(reading: Reading) -> list[str]:
    headers = reading.having(Fate.HEADER)
    width = max([len(each.row.cells) for each in headers] + [max(reading.layout.columns) + 1])
    notes = []
    for outcome in reading.outcomes:
        row, left = outcome.row, outcome.row.filled
        if outcome.fate == Fate.TITLE:
            note = _("Row %(row)s was taken as a title: “%(text)s”.")
        elif outcome.fate == Fate.HEADER:
            note = _("Row %(row)s was taken as the header: “%(text)s”.")
        else:
            note = _("Row %(row)s: “%(text)s” was not taken as a name.")
            if outcome.fate == Fate.NAME:
                left = [cell for cell in row.cells[width:] if cell]
        if left:
            note %= {"row": row.number, "text": isolate(", ".join(left)[:60])}
            notes.append(f"{note} {outcome.text}".strip() if outcome.fate == Fate.ASIDE else note)
    return notes


def _first_few(sentences: list[str]) -> list[str]:
    more = len(sentences) - _ROWS_NAMED
    if more <= 0:
        return sentences
    rest = ngettext("And %(count)s more row.", "And %(count)s more rows.", more) % {"count": more}
    return [*sentences[:_ROWS_NAMED], rest]
