from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from common.languages import catalogues, choosing, formats

register = template.Library()

register.filter("date_text", formats.date_text)
register.filter("ordinal", formats.ordinal)


@register.simple_tag
def catalogue_script() -> str:
    """Deferred, so it is fetched beside the modules and runs before them. They all wait for it."""
    name = catalogues.script_name()
    tag = '<script defer fetchpriority="high" src="{}"></script>'
    return format_html(tag, static(name)) if name else ""


@register.inclusion_tag("common/languages.html")
def language_choice() -> dict[str, Any]:
    names, current = choosing.names(), str(get_language())
    return {"names": names, "current": current, "name": names.get(current)}
