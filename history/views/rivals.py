"""A player's rivals, and the head-to-head with each."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.limits.addresses import address_of
from friends.rematches import asking
from history import rivals
from players.models import Player
from players.visitors import with_player

_A_PAGE = 20


@with_player
def rival_list(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "history/rivals.html", {"rivals": rivals.recent_rivals(player)})


@with_player
def versus(request: HttpRequest, player: Player, rival_id: int) -> HttpResponse:
    """A POST is the rematch: new holes on the terms of the last meeting."""
    matches = rivals.matches(player, rival_id)
    last = matches[0]
    if request.method == "POST":
        whole = player.cards.get(pk=last.mine.pk)
        return redirect(asking.challenge(player, whole, last.theirs, address_of(request)))
    context = {
        "rival": rivals.label_now(last.theirs),
        "matches": matches,
        "page": Paginator(matches, _A_PAGE).get_page(request.GET.get("page")),
        "rounds": rivals.tally(rivals.margins(matches)),
        "holes": rivals.tally([hole for match in matches for hole in match.holes]),
    }
    return render(request, "history/versus.html", context)
