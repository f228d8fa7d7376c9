"""The text of a joined file."""

import posixpath
import re
from collections.abc import Sequence
from graphlib import TopologicalSorter
from pathlib import Path

from django.contrib.staticfiles import finders

# Only comments that start a line: ESLint keeps strings from spanning lines, so none is in a string.
_PADDING = re.compile(r"^(?:\s+|//.*|/\*(?s:.*?)\*/)+", re.MULTILINE)
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_RELATIVE_URL = re.compile(r"""(url\(["']?)(?=[\w.][^:)]*\))""")


def plain(names: Sequence[str]) -> str:
    """Stylesheets, or classic scripts, one after another."""
    return "\n".join(_PADDING.sub("", _with_urls_moved(name)) for name in names)


def modules(names: Sequence[str], after: Sequence[str] = ()) -> str:
    """Modules with all that they import, less what those in `after` have brought already.

    Each runs once on a page and leaves its exports in `modules`, whichever files carry it.
    """
    there = _in_running_order(after)
    parts = [_wrapped(name) for name in _in_running_order(names) if name not in there]
    return "\n".join(["const modules = (globalThis.modules ??= {});", *parts])


def _read(name: str) -> str:
    if not (path := finders.find(name)):
        raise FileNotFoundError(f"There is no static file called {name}.")
    return Path(path).read_text("utf-8")


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _with_urls_moved(name: str) -> str:
    source = _read(name)
    folder = posixpath.dirname(name)
    return _RELATIVE_URL.sub(rf"\1../{folder}/", source) if name.endswith(".css") else source


def _in_running_order(names: Sequence[str]) -> list[str]:
    """As a browser runs them: each after its imports, in the order that they are written."""
    imports: dict[str, list[str]] = {}
    order = []

    def visit(name: str) -> None:
        if name not in imports:
            imports[name] = [_beside(name, path) for _, path in _IMPORT.findall(_read(name))]
            for imported in imports[name]:
                visit(imported)
            order.append(name)

    for name in names:
        visit(name)
    TopologicalSorter(imports).prepare()  # refuses modules that import each other
    return order


def _wrapped(name: str) -> str:
    def take(found: re.Match[str]) -> str:
        wanted, module = found[1], _beside(name, found[2])
        return f'const {wanted.replace(" as ", ": ")} = modules["{module}"];' if wanted else ""

    source = _read(name)
    exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(take, source))
    body = body.replace("import.meta.url", f'new URL("../{name}", import.meta.url).href')
    return (
        f'modules["{name}"] ??= (() => {{\n{_PADDING.sub("", body)}return {{ {exports} }};\n}})();'
    )
