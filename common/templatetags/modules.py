"""A page's script with all that it imports, which a browser would find only a level at a time."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

register = template.Library()

_IMPORT = re.compile(r'^import\b[^"(]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
@cache
def module(name: str, after: str = "") -> str:
    """`after` names a module earlier on the page, whose imports are already on their way."""
    coming = _with_imports(after) if after else []
    imports = [(static(each),) for each in _with_imports(name)[1:] if each not in coming]
    links = format_html_join("", '\n<link rel="modulepreload" href="{}">', imports)
    return format_html('<script type="module" src="{}"></script>{}', static(name), links)


def _with_imports(name: str) -> list[str]:
    found = [name]
    for importer in found:
        source = Path(str(finders.find(importer))).read_text("utf-8")
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
            if imported not in found:
                found.append(imported)
    return found
