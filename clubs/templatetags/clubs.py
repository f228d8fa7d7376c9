"""Filters for a club's pages."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from clubs.events import field
from clubs.models import Event, Member
from courses.models import Scorecard

register = template.Library()


@register.filter
def name_list(names: Iterable[str]) -> SafeString:
    return format_html_join(", ", "<strong><bdi>{}</bdi></strong>", ([name] for name in names))


@register.filter
def awaits(event: Event, member: Member) -> bool:
    return field.awaited(event).filter(pk=member.pk).exists()


@register.filter
def card_of(event: Event, member: Member) -> Scorecard | None:
    entry = event.attempt_of(member)
    return entry.card if entry else None
