"""Joined files. Their names must be written out, since the server reads them from the templates."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from common.joining.files import Recipe

register = template.Library()


@register.simple_tag
@cache
def joined(*names: str) -> str:
    """The address of stylesheets, or of classic scripts, as one file."""
    return static(Recipe("joined", names).path)


@register.simple_tag
@cache
def module(*names: str, after: str = "") -> str:
    """A script for modules and their imports. `after` names modules earlier on the page."""
    address = static(Recipe("module", names, after).path)
    return format_html('<script type="module" src="{}"></script>', address)
