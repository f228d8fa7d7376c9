"""A whole file, read by our best guess or as the organiser chooses."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from clubs.roster import handicaps, texts, workbooks
from clubs.roster.cells import is_greeting, is_total
from clubs.roster.columns import Layout, guess
from clubs.roster.headings import find_header
from clubs.roster.names import Fate, Outcome, outcomes
from clubs.roster.rows import MAX_BYTES, MAX_ROWS, Row, refusal, too_many_rows
from common import encodings
from common.text import isolate


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is guessed."""

    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    layout: Layout | None = None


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


def _best_sheet(sheets: dict[str, list[Row]]) -> tuple[str, str]:
    """Its title, and any doubt about it."""
    likely = [title for title, rows in sheets.items() if find_header(rows)] or list(sheets) or [""]
    if len(likely) == 1:
        return likely[0], ""
    doubt = _("The sheets “%(one)s” and “%(other)s” could both be the roster.")
    return likely[0], doubt % {"one": isolate(likely[0]), "other": isolate(likely[1])}
