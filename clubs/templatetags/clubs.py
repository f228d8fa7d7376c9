"""Tags and filters for a club's pages."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from clubs.events import open_now
from clubs.models import Member, Seed
from clubs.named import Named
from clubs.night import running
from common.people import badge

register = template.Library()
register.filter(open_now.seen_by)


@register.filter
def name_list(names: Iterable[str]) -> SafeString:
    marks = ((badge(name.person) if isinstance(name, Named) else "", name) for name in names)
    return format_html_join(
        ", ", '<span class="named">{}<strong><bdi>{}</bdi></strong></span>', marks
    )


@register.filter
def seed_name(seed: Seed) -> SafeString:
    return format_html(
        '<span class="named">{}<bdi>{}</bdi></span>', badge(seed.member.entrant), seed
    )


@register.inclusion_tag("clubs/night/_button.html", takes_context=True)
def club_night(context: template.RequestContext, me: Member) -> dict[str, Any]:
    """An organiser's button, which starts a club night or leads to the one that is on."""
    return {"me": me, "event": running.tonight(me.club), "second": context.get("step")}
