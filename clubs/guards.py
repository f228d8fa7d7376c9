"""Decorators that turn an address's code into what it names, for those who may see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from clubs import access
from clubs.locking import changing
from clubs.models import Member
from players.models import Player
from players.visitors import with_player

View = Callable[..., HttpResponseBase]
Finder = Callable[[Player, str], tuple[Any, ...]]


def _club(player: Player, code: str) -> tuple[Member]:
    return (access.in_club(player, code),)


def for_members(find: Finder = _club, *, organisers: bool = False) -> Callable[[View], View]:
    """The view gets the request, the viewer's membership, and whatever else `find` returns."""

    def decorate(view: View) -> View:
        @with_player
        @wraps(view)
        def guarded(
            request: HttpRequest, player: Player, code: str, **route: Any
        ) -> HttpResponseBase:
            me, *found = find(player, code)
            return view(request, access.organiser(me) if organisers else me, *found, **route)

        return guarded

    return decorate


def for_organisers(find: Finder = _club) -> Callable[[View], View]:
    return for_members(find, organisers=True)


def holding_the_club(view: View) -> View:
    """For an edit form: nothing changes between its reading what is stored and its saving."""

    @wraps(view)
    def held(request: HttpRequest, me: Member, *found: Any, **route: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, me, *found, **route)
        with changing(me.club, me.club, *found):
            return view(request, me, *found, **route)

    return held
