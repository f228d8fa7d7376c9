"""The page on which a round is watched, and the switch for being watched."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from common.text import numbered
from friends.groups.tables import numbers_among_mates
from friends.rooms import watching
from players.models import Player
from players.visitors import with_player


@with_player
def watch(request: HttpRequest, player: Player, card_id: int) -> HttpResponse:
    card = watching.find_card(player.pk, card_id)
    competition = card.competition
    own = competition.cards.filter(player=player, ranked=True).first()
    mates = numbers_among_mates(player.pk) if competition.policy.group_mates_only else {}
    config = {
        "socket": f"/ws/v1/rounds/{card.pk}/watch",
        "feed": f"/ws/v1/courses/{competition.code}" if competition.policy.among_friends else None,
        "round": card.pk,
        "name": numbered(card.name, mates.get(card.player_id or 0, card.namesake)),
        "rules": competition.course.rules,
        "holes": competition.holes,
        "boardUrl": competition.get_absolute_url(),
        "ownUrl": own and own.get_absolute_url(),
        "ownUnfinished": bool(own and own.playing),
    }
    context = {"competition": competition, "card": card, "config": config}
    return render(request, "rooms/watch.html", context)


@require_POST
@with_player
def set_watchable(request: HttpRequest, player: Player) -> HttpResponse:
    watching.set_watchable(player, request.POST.get("watchable") == "on")
    return HttpResponse(status=204)
