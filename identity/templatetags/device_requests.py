from typing import Any

from django import template
from django.urls import reverse

from identity.device_requests import OWN_DEVICE, VOUCH
from identity.request_views import waiting_at
from inbox import kinds

register = template.Library()


@register.inclusion_tag("identity/_still_waiting.html", takes_context=True)
def still_waiting(context: template.RequestContext) -> dict[str, Any]:
    """The way back to a waiting page that was closed."""
    here = context.request.path == reverse("waiting")
    return {"asked": None if here else waiting_at(context.request)}


@register.inclusion_tag("identity/_put_off.html", takes_context=True)
def requests_put_off(context: template.RequestContext) -> dict[str, Any]:
    """Those that were answered with Later, and so no longer head every page."""
    player = context["user"]
    messages = player.messages.filter(read=True, kind__in=[OWN_DEVICE.code, VOUCH.code])
    return {"notes": kinds.notes(player, messages.order_by("-id")), "here": context.request.path}
