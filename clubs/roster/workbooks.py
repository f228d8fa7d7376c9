"""From an Excel workbook to rows."""

import io
import warnings
import zipfile

from django.utils.translation import gettext as _

from clubs.roster.rows import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS_WITH_EMPTY,
    Row,
    filled_rows,
    refusal,
    wrong_format,
)
from common.errors import Refusal

_MAX_SHEETS = 200


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            _check_cost(data)
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            # One allowance for all sheets, since empty rows take time and no space.
            allowance = iter(range(MAX_ROWS_WITH_EMPTY))
            sheets = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs write a wrong size, and openpyxl would stop there.
                    sheet.reset_dimensions()
                    cells = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
                    sheets[sheet.title] = filled_rows(cells, allowance)
            return {title: rows for title, rows in sheets.items() if rows}
    except Refusal:
        raise
    except Exception:
        # A damaged workbook can raise nearly anything from inside openpyxl.
        raise _unreadable() from None


def _check_cost(data: bytes) -> None:
    from openpyxl.reader.excel import ExcelReader

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile stops at the size that each part declares, so those sizes can be trusted.
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise refusal(_("A roster can be at most 2 MB once unpacked."))
    reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    parts = [link.target for _sheet, link in reader.parser.find_sheets()]
    # A part that many sheets point at would be read once for each.
    if len(set(parts)) < len(parts):
        raise _unreadable()
    if len(parts) > _MAX_SHEETS:
        raise refusal(_("A workbook can have at most 200 sheets."))


def _unreadable() -> Refusal:
    return wrong_format(_("This file cannot be read as an Excel workbook."))
