"""Tells a browser's scripts who is playing on it. The cookie is no login, and is never trusted."""

import json
from contextlib import suppress
from urllib.parse import quote

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from common.ui.middleware import Middleware
from players import devices


class SayWhoIsPlaying(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        # One that says how to cache it is the same for all.
        if is_page and response.status_code < 500 and not response.has_header("Cache-Control"):
            with suppress(OperationalError, InterfaceError):
                _keep_up(request, response)
        return response


def _keep_up(request: HttpRequest, response: HttpResponse) -> None:
    value = ""
    if player := devices.visitor(request):
        theirs = sorted(each.pk for each in devices.held(request).values() if each.player == player)
        value = quote(
            json.dumps({"id": player.pk, "name": player.name, "devices": theirs}), safe=""
        )
    if value != request.COOKIES.get(settings.PLAYING_COOKIE_NAME, ""):
        response.set_cookie(
            settings.PLAYING_COOKIE_NAME,
            value,
            max_age=settings.SESSION_COOKIE_AGE if value else 0,
            secure=settings.SESSION_COOKIE_SECURE,
            samesite="Lax",
        )
