"""Finds the marked phrases in Python, templates and scripts."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

# A template is first blanked out around its phrases, which only the lexer for scripts will read.
_LEXERS = {".py": "python", ".js": "javascript", ".html": "javascript"}
_KEYWORDS = {
    name + ending: DEFAULT_KEYWORDS[name]
    for name in ("_", "gettext", "ngettext", "pgettext", "npgettext")
    for ending in ("", "_lazy", "_noop")
}


def phrases(root: Path, folders: Iterable[Path]) -> list[polib.POEntry]:
    """Untranslated entries, in the order of the files. Each names its files, from `root`."""
    found: dict[str, polib.POEntry] = {}
    files = (file for folder in folders for file in folder.rglob("*") if file.suffix in _LEXERS)
    for file in sorted(files):
        place = (file.relative_to(root).as_posix(), "")
        for new in _marked(file):
            entry = found.setdefault(new.msgid_with_context, new)
            # They would share an entry, and the one with no count would get its singular.
            if bool(entry.msgid_plural) != bool(new.msgid_plural):
                raise ValueError(f"{new.msgid!r} is used with a count and without: {place[0]}")
            if place not in entry.occurrences:
                entry.occurrences.append(place)
    return list(found.values())


def _marked(file: Path) -> Iterator[polib.POEntry]:
    text = file.read_text("utf-8")
    source = io.BytesIO((templatize(text) if file.suffix == ".html" else text).encode())
    options = {"parse_template_string": True, "jsx": False}
    for _line, words, _notes, context in extract(
        _LEXERS[file.suffix], source, _KEYWORDS, options=options
    ):
        one, many = (words, "") if isinstance(words, str) else words
        yield polib.POEntry(msgctxt=context, msgid=one, msgid_plural=many)
