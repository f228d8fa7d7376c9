"""Filters for a club's pages."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def name_list(names: Iterable[str]) -> SafeString:
    return format_html_join(", ", "<strong><bdi>{}</bdi></strong>", ([name] for name in names))
