from dataclasses import dataclass
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from common.prepared import Prepared
from inbox import choices, kinds
from inbox.models import Message, Messages
from players.visitors import visitor

register = template.Library()

_UNREAD = "golf.unread"


@dataclass(frozen=True)
class _Unread:
    banners: list[kinds.Note]
    # Those that this page tells, and the others.
    here: list[Message]
    elsewhere: list[Message]


def _unread(request: HttpRequest) -> _Unread:
    """One query for the whole page, unless a request is waiting for an answer."""
    if _UNREAD not in request.META:
        player, path = visitor(request), request.path
        rows = _unread_by(player.pk) if player else []
        asking = [row for row in rows if kinds.declared[row.kind].banner]
        plain = [row for row in rows if row not in asking]
        here = [row for row in plain if _tells(path, row)]
        banners = kinds.notes(player, asking) if player else []
        request.META[_UNREAD] = _Unread(banners, here, [row for row in plain if row not in here])
    found: _Unread = request.META[_UNREAD]
    return found


@Prepared
def _unread_by(player_id: int) -> Messages:
    return Message.objects.unread().filter(player=player_id).order_by("-id")


def _tells(path: str, message: Message) -> bool:
    return path in (message.page, kinds.declared[message.kind].also_told_at, reverse("inbox"))


@register.inclusion_tag("inbox/_mark.html", takes_context=True)
def inbox_mark(context: template.RequestContext) -> dict[str, Any]:
    unread = _unread(context.request)
    return {"count": len(unread.banners) + len(unread.elsewhere)}


@register.inclusion_tag("inbox/banners.html", takes_context=True)
def banners(context: template.RequestContext, here: str) -> dict[str, Any]:
    """`here` is the page to come back to after answering one."""
    unread = _unread(context.request)
    return {
        "signed_in": bool(visitor(context.request)),
        "asking": ",".join(str(note.message.pk) for note in unread.banners),
        "seen": ",".join(str(message.pk) for message in unread.here),
        "notes": unread.banners[:3],
        "here": here,
    }


@register.inclusion_tag("inbox/_today.html", takes_context=True)
def messages_today(context: template.RequestContext) -> dict[str, Any]:
    player, unread = visitor(context.request), _unread(context.request)
    rows = [row for row in unread.elsewhere if kinds.declared[row.kind].on_today]
    return {"notes": kinds.notes(player, rows)[:3] if player else []}


@register.inclusion_tag("inbox/_choices.html", takes_context=True)
def message_choices(context: template.RequestContext) -> dict[str, Any]:
    player = visitor(context.request)
    assert player
    return {
        "user": player,
        "hours": choices.HOURS,
        "reminder": player.reminders.first(),
        "sources": choices.sources(player),
        "muted": choices.muted_by(player),
    }
