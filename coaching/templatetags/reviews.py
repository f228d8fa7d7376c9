"""What other pages show of reviews."""

from typing import Any

from django import template
from django.template.defaultfilters import floatformat

from clubs.models import Event
from coaching import fair_play, learn, visibility

register = template.Library()

register.filter("reviewable", visibility.open_to_its_player)


@register.filter
def signed(figure: float) -> str:
    size = floatformat(abs(figure), 1)
    return size if not round(figure, 1) else f"+{size}" if figure > 0 else f"−{size}"


@register.inclusion_tag("coaching/_cards_link.html")
def event_cards_link(event: Event) -> dict[str, Any]:
    """For an organiser's eyes alone."""
    if not event.competition.closed:
        return {}
    return {"event": event, "noted": fair_play.count_noted(event)}


@register.inclusion_tag("coaching/_today.html", takes_context=True)
def learn_today(context: template.RequestContext) -> dict[str, Any]:
    return learn.offers(context.request)
