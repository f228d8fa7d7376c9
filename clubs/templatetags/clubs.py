"""Filters for a club's pages."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from clubs.events import field
from clubs.models import Event, Member, Seed
from clubs.named import Named
from common.people import badge
from courses.models import Scorecard

register = template.Library()


@register.filter
def name_list(names: Iterable[str]) -> SafeString:
    marks = ((badge(name.person) if isinstance(name, Named) else "", name) for name in names)
    return format_html_join(
        ", ", '<span class="named">{}<strong><bdi>{}</bdi></strong></span>', marks
    )


@register.filter
def seed_name(seed: Seed) -> SafeString:
    return format_html('<span class="named">{}<bdi>{}</bdi></span>', badge(seed.player_id), seed)


@register.filter
def awaits(event: Event, member: Member) -> bool:
    return field.awaited(event).filter(pk=member.pk).exists()


@register.filter
def card_of(event: Event, member: Member) -> Scorecard | None:
    entry = event.attempt_of(member)
    return entry.card if entry else None
