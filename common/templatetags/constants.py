"""Django's `translate` and `url`, worked out once a language where they are given only a literal.

Most of a page's tags are of that kind.
"""

import re
from collections.abc import Callable

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.templatetags import i18n
from django.utils.translation import get_language

_LITERAL = r"""(?:"[^"]*"|'[^']*')"""
_CONSTANT = re.compile(rf"\w+ {_LITERAL}(?: context {_LITERAL})?")

register = template.Library()


class _Constant(template.Node):
    def __init__(self, node: template.Node) -> None:
        self._node = node
        self._rendered: dict[tuple[str | None, bool], str] = {}

    def render(self, context: template.Context) -> str:
        key = get_language(), context.autoescape
        if key not in self._rendered:
            self._rendered[key] = self._node.render(context)
        return self._rendered[key]


def _remember(name: str, stock: Callable[[Parser, Token], template.Node]) -> None:
    @register.tag(name)
    def tag(parser: Parser, token: Token) -> template.Node:
        node = stock(parser, token)
        return _Constant(node) if _CONSTANT.fullmatch(token.contents) else node


_remember("translate", i18n.do_translate)
_remember("url", defaulttags.url)
