"""A club's list of names, from whatever a secretary has: pasted text, a CSV file or a workbook."""

from clubs.roster.reading import Choices, Reading, Roster, from_file, from_text, read, unasked
from clubs.roster.rows import MAX_BYTES

__all__ = ["MAX_BYTES", "Choices", "Reading", "Roster", "from_file", "from_text", "read", "unasked"]
