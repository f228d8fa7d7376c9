"""A roster read as the command reads it, which refuses wherever the page would ask."""

from types import SimpleNamespace

from clubs.roster import unasked
from clubs.roster.reading import Choices, read


def from_file(data, encoding=""):
    reading = read(data, Choices(encoding))
    return SimpleNamespace(names=reading.names, notes=unasked.notes(reading))


def from_text(text):
    return from_file(text.encode(errors="replace"), "utf-8")
