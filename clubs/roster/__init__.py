"""A club's list of names, from whatever a secretary has: pasted text, a CSV file or a workbook."""
