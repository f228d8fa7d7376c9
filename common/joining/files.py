"""Which joined files there are: one for each use of `{% joined %}` or `{% module %}`."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

from common.joining import sources

TAG = re.compile(r'\{% (joined|module)((?: "[^"]+")+)(?: after="([^"]+)")? %\}')


@dataclass(frozen=True)
class Recipe:
    tag: str
    names: tuple[str, ...]
    after: str = ""

    @property
    def path(self) -> str:
        first = PurePosixPath(self.names[0])
        mark = hashlib.sha256(repr(self).encode()).hexdigest()[:6]
        return f"joined/{first.stem}.{mark}{first.suffix}"

    def text(self) -> str:
        if self.tag == "joined":
            return sources.plain(self.names)
        return sources.modules(self.names, self.after.split())


def recipes() -> dict[str, Recipe]:
    found = [
        Recipe(tag, tuple(names.replace('"', "").split()), after)
        for template in settings.TEMPLATE_DIR.rglob("*.html")
        for tag, names, after in TAG.findall(template.read_text("utf-8"))
    ]
    return {recipe.path: recipe for recipe in found}


class Finder(BaseFinder):
    """Makes a file when it is looked for: once for a release, or at each request in debugging."""

    def __init__(self) -> None:
        self.storage = FileSystemStorage(settings.STATIC_ROOT.parent)

    def find(self, path: str, find_all: bool = False, **_: Any) -> Any:
        recipe = path.startswith("joined/") and recipes().get(path)
        if not recipe:
            return []
        return [self._make(recipe)] if find_all else self._make(recipe)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for path, recipe in recipes().items():
            self._make(recipe)
            yield path, self.storage

    def _make(self, recipe: Recipe) -> str:
        file = Path(self.storage.path(recipe.path))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(recipe.text(), "utf-8")
        return str(file)
