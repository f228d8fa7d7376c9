from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.limits.addresses import address_of
from courses import cards, competitions
from friends.rematches import asking
from players.models import Player
from players.visitors import with_player


@require_POST
@with_player
def rematch(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    """Straight to the first tee, unless the player's round there is over."""
    made = asking.rematch(competitions.find(code), player, address_of(request))
    mine = made.cards.filter(player=player, ranked=True).first()
    return redirect(made if mine and not mine.playing else cards.start(made, player))
