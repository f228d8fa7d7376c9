from typing import Any

from django import template
from django.urls import reverse

from identity.request_views import waiting_at

register = template.Library()


@register.inclusion_tag("identity/_still_waiting.html", takes_context=True)
def still_waiting(context: template.RequestContext) -> dict[str, Any]:
    """The way back to a waiting page that was closed."""
    here = context.request.path == reverse("waiting")
    return {"asked": None if here else waiting_at(context.request)}
