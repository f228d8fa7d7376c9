"""Keeping a .po file in step with the source."""

import copy
from collections.abc import Iterator, Sequence
from pathlib import Path

import polib
from django.conf import settings

from common.languages import catalogues, extraction

_SOURCE = Path(__file__).parents[2]


def marked_phrases() -> list[polib.POEntry]:
    packages = [_SOURCE / name for name in (*settings.OWN_APPS, "golfengine", "live")]
    return extraction.phrases(_SOURCE, [*packages, settings.TEMPLATE_DIR])


def problems(catalogue: polib.POFile, marked: Sequence[polib.POEntry]) -> Iterator[str]:
    count, _rule = catalogues.plural_rule(catalogue)
    unused = {entry.msgid_with_context: entry for entry in catalogue if not entry.obsolete}
    for phrase in marked:
        entry = unused.pop(phrase.msgid_with_context, None)
        if not (entry and entry.translated() and entry.msgid_plural == phrase.msgid_plural):
            yield f"missing: {_quoted(phrase)} in {phrase.occurrences[0][0]}"
        elif why := catalogues.fault(entry, count):
            yield f"faulty: {_quoted(phrase)}: {why}"
        elif catalogues.in_scripts(entry) != catalogues.in_scripts(phrase):
            yield f"stale: {_quoted(phrase)} has moved into or out of the scripts"
    for entry in unused.values():
        yield f"stale: {_quoted(entry)} is no longer used"


def update(catalogue: polib.POFile, marked: Sequence[polib.POEntry]) -> None:
    """Leaves exactly the `marked` phrases, with the translations and comments that they had."""
    count, _rule = catalogues.plural_rule(catalogue)
    known = {entry.msgid_with_context: entry for entry in catalogue if not entry.obsolete}
    catalogue.clear()
    for phrase in marked:
        entry = known.get(phrase.msgid_with_context)
        if entry is None or entry.msgid_plural != phrase.msgid_plural:
            entry = copy.deepcopy(phrase)
        if entry.msgid_plural:
            entry.msgstr_plural = {form: entry.msgstr_plural.get(form, "") for form in range(count)}
        # One place is enough to find it by, and scripts come first since they are told apart.
        entry.occurrences = [min(phrase.occurrences, key=lambda at: not at[0].endswith(".js"))]
        catalogue.append(entry)


def blank(language: str) -> polib.POFile:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Project-Id-Version": "Par 45",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    return catalogue


def _quoted(entry: polib.POEntry) -> str:
    context = f" ({entry.msgctxt})" if entry.msgctxt else ""
    return f"{entry.msgid!r}{context}"
