"""A club's list of names, from whatever a secretary has: pasted text, a CSV file or a workbook."""

from clubs.roster.files import MAX_BYTES, decode, is_workbook, read_workbook
from clubs.roster.names import Roster, from_sheets, from_text

__all__ = ["MAX_BYTES", "Roster", "from_file", "from_text"]


def from_file(data: bytes) -> Roster:
    return from_sheets(read_workbook(data)) if is_workbook(data) else from_text(decode(data))
