"""Tags and filters that every template has."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from typing import Any

import segno
from django import template
from django.contrib.staticfiles.storage import staticfiles_storage
from django.template.defaultfilters import date, floatformat
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from common import people, text, wording
from common.languages.formats import date_text, time_until
from common.ui import links, shorthand
from golfengine.scoring import par

register = template.Library()

register.filter("term_title", wording.title)
register.filter("term_summary", wording.summary)
register.filter("isolate", text.isolate)
register.filter("badge", people.badge)


@register.filter
def bdi(name: str) -> SafeString:
    """A name to hand to `blocktranslate`, so that translators need not keep the tags."""
    return format_html("<bdi>{}</bdi>", name)


@register.filter
def to_par(strokes_over: int) -> SafeString:
    style = "under-par" if strokes_over < 0 else ""
    return format_html('<span class="{}">{}</span>', style, wording.par_text(strokes_over))


@register.filter
def figure(number: float | Fraction) -> str:
    """To one decimal, and whole numbers without it."""
    return floatformat(float(number), -1)


@register.filter
def mark(score: int | None) -> str:
    if score is None:
        return ""
    return format_html('<span class="mark {}">{}</span>', par.mark(score), score)


@register.filter
def local(moment: datetime, style: str = "moment") -> SafeString:
    """A time that site.js rewrites in the viewer's own zone."""
    here = timezone.localtime(moment)
    if style == "date":
        fallback = date_text(here, "short day and year")
    else:
        fallback = f"{date_text(here, 'moment')} {date(here, 'T')}"
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>', moment.isoformat(), style, fallback
    )


@register.filter
def countdown(moment: datetime) -> SafeString:
    """A time left that countdown.js keeps running."""
    now = timezone.now()
    return format_html(
        '<time datetime="{}" data-countdown="{}">{}</time>',
        moment.isoformat(),
        now.isoformat(),
        time_until(moment - now),
    )


@register.filter
def qr(url: str) -> SafeString:
    # Trying all eight masks takes five times as long, and any will do for random codes.
    svg = segno.make(url, error="m", mask=2).svg_inline(omitsize=True, light="#fff", border=3)
    markup = '<div class="qr" role="img" aria-label="{}">{}</div>'
    return format_html(markup, _("QR code"), mark_safe(svg))


@register.inclusion_tag("common/scorecard.html")
def scorecard(scores: Sequence[int], holes: int = par.HOLES) -> dict[str, Any]:
    cells = [*scores, *[None] * (holes - len(scores))]
    return {"holes": cells, "total": sum(scores) if scores else ""}


@register.inclusion_tag("common/key.html")
def key(terms: str, unfolded: bool = False) -> dict[str, Any]:
    """Explains the shorthand named in `terms`, which spaces separate."""
    names = terms.split()
    return {"meanings": shorthand.explain(names), "marks": "marks" in names, "open": unfolded}


@register.inclusion_tag("common/share.html")
def share(url: str, label: str) -> dict[str, str]:
    return {"url": url, "label": label, "id": "share-link"}


@register.inclusion_tag("common/loopback.html")
def loopback_warning(url: str) -> dict[str, bool]:
    return {"loopback": links.is_loopback(url)}


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, view: str, *arguments: object) -> SafeString:
    url = reverse(view, args=arguments)
    current = "page" if context.request.path == url else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.inclusion_tag("common/preview.html", takes_context=True)
def chat_preview(context: template.RequestContext, title: str, description: str) -> dict[str, str]:
    request = context.request
    return {
        "title": title,
        "description": description,
        "url": links.absolute_url(request, request.path),
        "image": links.absolute_url(request, staticfiles_storage.url("common/preview.png")),
    }
