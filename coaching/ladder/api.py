"""The computer's card over HTTP."""

from django.http import HttpRequest
from ninja import Router

from coaching.ladder import opponents
from common.ui.api import answers
from play.seat import own_card
from players.api import caller

router = Router(tags=["courses"])


@router.get("/rounds/{round_id}/rival", response=answers(opponents.RivalCard))
def get_rival(request: HttpRequest, round_id: int) -> opponents.RivalCard:
    return opponents.find_rival_card(own_card(round_id, caller(request).pk))
