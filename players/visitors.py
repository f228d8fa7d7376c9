"""The player behind a page request."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme

from common.limits.addresses import address_of
from players import accounts, sessions
from players.models import Player


def visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


@contextmanager
def as_player(request: HttpRequest, name: str) -> Iterator[Player]:
    """The visitor, or else a new guest, who is saved with the block and the login or not at all."""
    if player := visitor(request):
        yield player
        return
    with sessions.saved_together(request):
        guest = accounts.create_guest(name, address_of(request))
        yield guest
        sessions.log_in_guest(request, guest)


def next_url(request: HttpRequest, default: str = "/") -> str:
    url = request.GET.get("next", "")
    local = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
    return url if local else default


def with_player(
    view: Callable[Concatenate[HttpRequest, Player, ...], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Passes the player to the view, and sends anyone else to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if player := visitor(request):
            return view(request, player, **route)
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return guarded
