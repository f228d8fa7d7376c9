"""Tells a browser's scripts who is playing on it. The cookie is no login, and is never trusted."""

import json
from contextlib import suppress
from urllib.parse import quote

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from common.ui.cookies import keep_cookie
from common.ui.middleware import Middleware
from players import devices
from players.models import Player


class SayWhoIsPlaying(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        # One that says how to cache it is the same for all.
        if is_page and response.status_code < 500 and not response.has_header("Cache-Control"):
            with suppress(OperationalError, InterfaceError):
                _keep_up(request, response)
        return response


def say_deleted(response: HttpResponse, players: list[Player]) -> HttpResponse:
    """The next page's script removes what the browser keeps for them, and then this cookie."""
    ids = "-".join(str(player.pk) for player in players)
    keep_cookie(response, f"{settings.PLAYING_COOKIE_NAME}-deleted", ids, httponly=False)
    return response


def _keep_up(request: HttpRequest, response: HttpResponse) -> None:
    value = ""
    if player := devices.visitor(request):
        theirs = sorted(each.pk for each in devices.held(request).values() if each.player == player)
        value = quote(
            json.dumps({"id": player.pk, "name": player.name, "devices": theirs}), safe=""
        )
    if value != request.COOKIES.get(settings.PLAYING_COOKIE_NAME, ""):
        keep_cookie(response, settings.PLAYING_COOKIE_NAME, value, httponly=False)
