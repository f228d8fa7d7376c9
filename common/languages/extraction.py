"""Finds the marked phrases in Python, templates and scripts, as xgettext would."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib
from django.utils.translation import templatize

# What each function's leading arguments are.
_ARGUMENTS = {
    "_": ("msgid",),
    "gettext": ("msgid",),
    "ngettext": ("msgid", "msgid_plural"),
    "pgettext": ("msgctxt", "msgid"),
    "npgettext": ("msgctxt", "msgid", "msgid_plural"),
}
_STRING = r""" u?"(?:[^"\\\n]|\\.)*" | u?'(?:[^'\\\n]|\\.)*' """
_CALL = re.compile(rf"\b(_|n?p?gettext) \( ((?: \s* (?:{_STRING}) \s* [,+]? )+)", re.VERBOSE)

Call = tuple[str, list[str]]


def phrases(root: Path, folders: Iterable[Path]) -> list[polib.POEntry]:
    """Untranslated entries, in the order of the files. Each names its files, from `root`."""
    found: dict[str, polib.POEntry] = {}
    for file in sorted(file for folder in folders for file in folder.rglob("*")):
        place = (file.relative_to(root).as_posix(), "")
        for function, strings in _calls(file):
            names = _ARGUMENTS.get(function.removesuffix("_lazy").removesuffix("_noop"))
            if names and len(strings) >= len(names):
                new = polib.POEntry(**dict(zip(names, strings, strict=False)))
                entry = found.setdefault(new.msgid_with_context, new)
                # They would share an entry, and the one with no count would get its singular.
                if bool(entry.msgid_plural) != bool(new.msgid_plural):
                    raise ValueError(f"{new.msgid!r} is used with a count and without: {place[0]}")
                if place not in entry.occurrences:
                    entry.occurrences.append(place)
    return list(found.values())


def _calls(file: Path) -> Iterable[Call]:
    if file.suffix not in (".py", ".js", ".html"):
        return []
    source = file.read_text("utf-8")
    if file.suffix == ".html":
        return _in_text(templatize(source))
    if "gettext" not in source:
        return []
    return _in_python(source) if file.suffix == ".py" else _in_text(source)


def _in_python(source: str) -> Iterator[Call]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        strings = []
        for argument in call.args:
            if not (isinstance(argument, ast.Constant) and isinstance(argument.value, str)):
                break
            strings.append(argument.value)
        yield getattr(call.func, "id", getattr(call.func, "attr", "")), strings


def _in_text(source: str) -> Iterator[Call]:
    for function, arguments in _CALL.findall(source):
        strings = [""]
        for token in re.findall(f"{_STRING} | ,", arguments, re.VERBOSE):
            if token == ",":
                strings.append("")
            else:
                strings[-1] += ast.literal_eval(token)
        yield function, [string for string in strings if string]
