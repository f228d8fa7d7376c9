from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.errors import NotFound
from inbox import kinds
from players.models import Player
from players.visitors import next_url, with_player


@with_player
def banners(request: HttpRequest, player: Player) -> HttpResponse:
    """For inbox.js, which puts it in the page that `next` names."""
    return render(request, "inbox/fresh.html", {"here": next_url(request)})


@require_POST
@with_player
def mark_read(request: HttpRequest, player: Player, message_id: int) -> HttpResponse:
    if not player.messages.filter(pk=message_id).update(read=True):
        raise NotFound(_("That message has been withdrawn."))
    kinds.announce(player.pk)
    return redirect(next_url(request))
