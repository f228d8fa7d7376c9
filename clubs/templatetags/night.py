from typing import Any

from django import template

from clubs.models import Member
from clubs.night import running

register = template.Library()


@register.inclusion_tag("clubs/night/_button.html", takes_context=True)
def club_night(context: template.RequestContext, me: Member) -> dict[str, Any]:
    """An organiser's button, which starts a club night or leads to the one that is on."""
    return {"me": me, "event": running.tonight(me.club), "second": context.get("step")}
