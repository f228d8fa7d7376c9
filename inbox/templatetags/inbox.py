from typing import Any

from django import template

from inbox import kinds
from players.visitors import visitor

register = template.Library()


@register.inclusion_tag("inbox/banners.html", takes_context=True)
def banners(context: template.RequestContext, here: str) -> dict[str, Any]:
    """`here` is the page to come back to after answering one."""
    player = visitor(context.request)
    unread = kinds.unread(player) if player else []
    return {
        "signed_in": bool(player),
        "unread": ",".join(str(note.message.pk) for note in unread),
        "notes": [note for note in unread if note.kind.banner][:3],
        "here": here,
    }
