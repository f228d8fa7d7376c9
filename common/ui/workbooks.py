"""An Excel workbook that is sent while it is written.

openpyxl and XlsxWriter give no byte until the last cell is in.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache
from html import escape
from itertools import chain, count, islice, zip_longest
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpRequest, StreamingHttpResponse

from common.text import for_other_programs
from common.ui.downloads import FORMULA_STARTS, stream_bytes

_ROWS_THAT_SET_A_WIDTH = 200
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Excel would read "_x0041_" as "A".
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
# Excel's limits, in UTF-16 units, and what it allows in no sheet's name.
_TAB_LENGTH, _CELL_LENGTH = 31, 32_767
_NOT_IN_A_TAB = re.compile(r"[\\/?*:\[\]\u2068\u2069]")
_DAY_ZERO = date(1899, 12, 30)

_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# A cell's style is its place in `cellXfs`. A quoted one stays text when it is edited.
_PLAIN, _BOLD, _QUOTED, _DATE, _TIME = 0, 1, 2, 4, 5
_STYLES = f"""<styleSheet {_MAIN}>
<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/>
<numFmt numFmtId="165" formatCode="yyyy-mm-dd h:mm:ss"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="6"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1" quotePrefix="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
_FROZEN_HEADINGS = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="2" topLeftCell="A3" activePane="bottomLeft" state="frozen"/>'
    "</sheetView></sheetViews>"
)


@dataclass(frozen=True)
class Sheet:
    """A cell is text, a number, a date, a time or None."""

    title: str
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]
    # What it is of and which one it is, where the title is too long for a tab.
    short: tuple[str, str] | None = None


def workbook_download(
    request: HttpRequest, filename: str, sheets: Iterable[Sheet]
) -> StreamingHttpResponse:
    """Each sheet has its full title in row 1 and its headings in row 2."""
    return stream_bytes(request, f"{_TYPE}.sheet", _zipped(_parts(sheets)), filename)


class _Unsent(io.RawIOBase):
    """It cannot seek, so `ZipFile` never goes back over what it has written."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: bytes) -> int:  # type: ignore[override]
        self.pieces.append(piece)
        return len(piece)

    def take(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def _zipped(parts: Iterable[tuple[str, Iterable[str]]]) -> Iterator[bytes]:
    unsent = _Unsent()
    with ZipFile(unsent, "w", ZIP_DEFLATED) as archive:
        for name, texts in parts:
            with archive.open(name, "w") as part:
                for text in chain([_PROLOGUE], texts):
                    part.write(text.encode())
                    if ready := unsent.take():
                        yield ready
    yield unsent.take()


def _parts(sheets: Iterable[Sheet]) -> Iterator[tuple[str, Iterable[str]]]:
    """Those that list the sheets come last, when the sheets are known."""
    tabs, kinds, taken = [], {}, {"history"}
    for number, sheet in enumerate(sheets, 1):
        name = escape(_tab_name(_short(sheet), taken))
        tabs.append(f'<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>')
        kinds[path := f"worksheets/sheet{number}.xml"] = "worksheet"
        yield f"xl/{path}", _worksheet(sheet)
    kinds["styles.xml"] = "styles"
    yield "xl/styles.xml", [_STYLES]
    book = f'<workbook {_MAIN} xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>'
    yield "xl/workbook.xml", [book, "<sheets>", *tabs, "</sheets></workbook>"]
    yield "xl/_rels/workbook.xml.rels", _relations(kinds)
    yield "_rels/.rels", _relations({"xl/workbook.xml": "officeDocument"})
    yield "[Content_Types].xml", _types(kinds | {"workbook.xml": "sheet.main"})


def _relations(kinds: dict[str, str]) -> Iterator[str]:
    yield f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    for number, (path, kind) in enumerate(kinds.items(), 1):
        yield f'<Relationship Id="rId{number}" Type="{_RELATION}/{kind}" Target="{path}"/>'
    yield "</Relationships>"


def _types(kinds: dict[str, str]) -> Iterator[str]:
    yield f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    relations = "application/vnd.openxmlformats-package.relationships+xml"
    yield f'<Default Extension="rels" ContentType="{relations}"/>'
    yield '<Default Extension="xml" ContentType="application/xml"/>'
    for path, kind in kinds.items():
        yield f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
    yield "</Types>"


def _worksheet(sheet: Sheet) -> Iterator[str]:
    rows = iter(sheet.rows)
    first = list(islice(rows, _ROWS_THAT_SET_A_WIDTH))
    yield f"<worksheet {_MAIN}>{_FROZEN_HEADINGS}<cols>"
    for at, cells in enumerate(zip_longest(sheet.columns, *first), 1):
        width = min(max(len(str(each or "")) for each in set(cells)), 80) + 3
        yield f'<col min="{at}" max="{at}" width="{width}" customWidth="1"/>'
    yield "</cols><sheetData>"
    for number, row in enumerate(chain([[sheet.title], sheet.columns], first, rows), 1):
        style = _BOLD if number <= 2 else _PLAIN
        filled = [
            f'<c r="{_letters(at)}{number}"{_cell(value, style)}</c>'
            for at, value in enumerate(row)
            if value is not None and value != ""
        ]
        yield f'<row r="{number}">{"".join(filled)}</row>'
    yield "</sheetData></worksheet>"


def _cell(value: object, style: int) -> str:
    """What follows its address. Text is always marked as text, so nothing is ever a formula."""
    if isinstance(value, int | float | Decimal):
        return f"><v>{value}</v>"
    if isinstance(value, datetime):
        # On its own zone's clock, since Excel has no zones.
        time = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
        return f' s="{_TIME}"><v>{(value.date() - _DAY_ZERO + time) / timedelta(days=1)}</v>'
    if isinstance(value, date):
        return f' s="{_DATE}"><v>{(value - _DAY_ZERO).days}</v>'
    text = _cut(_NOT_IN_XML.sub("", for_other_programs(str(value))), _CELL_LENGTH)
    style += _QUOTED * text.startswith(FORMULA_STARTS)
    text = escape(_LIKE_AN_ESCAPE.sub("_x005F_", text), quote=False)
    return f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'


@cache
def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


def _cut(text: str, units: int) -> str:
    return text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore")


def _short(sheet: Sheet) -> str:
    """A long name loses its middle, since weeks and rounds differ only at the end."""
    if sheet.short is None:
        return sheet.title
    name, label = sheet.short[0], sheet.short[1][:14].rstrip()
    if len(name) > (room := _TAB_LENGTH - len(label) - 1):
        name = f"{name[: room - 11]}…{name[-10:]}"
    return f"{name} {label}"


def _tab_name(title: str, taken: set[str]) -> str:
    """One that Excel accepts, and that is then `taken`."""
    allowed = " ".join(_NOT_IN_A_TAB.sub(" ", _NOT_IN_XML.sub("", title)).split()).strip("' ")

    def numbered(number: int) -> str:
        end = f" ({number})" if number > 1 else ""
        return (_cut(allowed or "-", _TAB_LENGTH - len(end)).rstrip("' ") + end).strip()

    name = next(name for name in map(numbered, count(1)) if name.casefold() not in taken)
    taken.add(name.casefold())
    return name
