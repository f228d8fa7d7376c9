"""The player behind a page request."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from common.errors import Conflict
from common.limits.addresses import address_of
from common.text import isolate, name_key
from players import accounts, repeats
from players.devices import remembered, visitor
from players.models import Player

__all__ = ["as_player", "is_that_you", "next_url", "visitor", "with_player"]


@contextmanager
def as_player(request: HttpRequest, name: str, badge_of: int | None = None) -> Iterator[Player]:
    """The visitor, or else a new guest, who is saved with the block and the login or not at all."""
    if player := visitor(request):
        yield player
        return
    _refuse_a_remembered_name(request, name)
    with transaction.atomic():
        guest = accounts.create_guest(name, address_of(request), badge_of)
        yield guest
        repeats.sign_in(request, guest, new_guest=True)


def _refuse_a_remembered_name(request: HttpRequest, name: str) -> None:
    """Or a child who types their name on the family's tablet would become two players."""
    for device in remembered(request):
        if device.player and name_key(device.player.name) == name_key(name):
            message = _(
                "%(name)s already plays on this device. "
                "Tap “Played here before?”, or give another name."
            )
            raise Conflict("name_taken", message % {"name": isolate(device.player.name)})


def is_that_you(request: HttpRequest, name: str) -> HttpResponse:
    """For a view that has been given a name which someone there has already."""
    return redirect(reverse("is-that-you", query={"at": request.path, "name": name}))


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
