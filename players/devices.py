"""Which player a browser is. Each login is a cookie with a secret, whose hash is a Device.

No cookie is ever overwritten, so a slow answer cannot take away a newer login. Browsers send a
host's cookies to all its ports, so one that this database does not know is left alone.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError, transaction
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from common.codes import digest
from common.prepared import Prepared
from common.ui.cookies import keep_cookie
from common.ui.middleware import Middleware
from players import logins, user_agents
from players.models import Device, Devices, Player

# Release 0.1 called its cookie `sessionid`.
_COOKIE_NAME = re.compile("sessionid|par45-[0-9a-f]+-login")
# Written by common/zone.js.
ZONE_COOKIE = "par45-zone"
_MOST_COOKIES = 200
_HELD, _TO_SET = "golf.devices", "golf.login_cookies"
_NOTED_EVERY = timedelta(hours=1)

# Sent with the `player` and the device that was playing `before`, in the transaction of a sign-in.
signed_in = Signal()


def held_in(cookies: Mapping[str, str]) -> dict[str, Device]:
    """By cookie name. The one that is playing comes first, and then the latest used."""
    names = [name for name in cookies if _COOKIE_NAME.fullmatch(name)][:_MOST_COOKIES]
    by_digest = {digest(cookies[name]): name for name in names}
    return {by_digest[each.digest]: each for each in _known(list(by_digest))}


@Prepared
def _known(digests: list[str]) -> Devices:
    known = Device.objects.unexpired().filter(digest__in=digests).select_related("player")
    return known.order_by("-playing", "-last_used")


def playing_in(held: Mapping[str, Device]) -> Device | None:
    return next((device for device in held.values() if device.playing), None)


def login_in(cookies: Mapping[str, str]) -> logins.Login | None:
    device = playing_in(held_in(cookies))
    if device and device.player and device.player.is_active:
        return logins.Login(device.player.pk, device_id=device.pk)
    return None


def held(request: HttpRequest) -> dict[str, Device]:
    if _HELD not in request.META:
        request.META[_HELD] = held_in(request.COOKIES)
    found: dict[str, Device] = request.META[_HELD]
    return found


def current(request: HttpRequest) -> Device | None:
    """Its player may be suspended, or nobody yet."""
    return playing_in(held(request))


def visitor(request: HttpRequest) -> Player | None:
    device = current(request)
    return device.player if device and device.player and device.player.is_active else None


def zone_of(request: HttpRequest) -> ZoneInfo:
    """The browser's time zone, or the server's if it has never said."""
    if said := _zone_said(request):
        return ZoneInfo(said)
    return (current(request) or Device()).tzinfo


def last_used_by(player_id: int) -> Device:
    """For their time zone. With no device, one that has named none."""
    theirs = Device.objects.filter(player=player_id, playing=True)
    return theirs.order_by("-last_used").first() or Device()


def add(request: HttpRequest, player: Player | None, secret: str) -> Device:
    """A new login, which becomes this browser's. Call in a transaction."""
    before = current(request)
    if player:
        signed_in.send(None, before=before, player=player)
        forget_player(request, player.pk)
    step_aside(request)
    give(request, secret)
    return Device.objects.create(player=player, digest=digest(secret), **_described(request))


def step_aside(request: HttpRequest) -> None:
    """Nobody is playing here now. A guest is remembered, and an account needs its password."""
    for name, device in held(request).items():
        if device.player and not device.player.is_guest:
            forget(request, name)
        elif device.playing:
            Device.objects.filter(pk=device.pk).update(playing=False)
            if device.player:
                logins.changed(device.player.pk)
    look_again(request)


def remembered(request: HttpRequest) -> list[Device]:
    """The guests who can be switched to."""
    others = (device for device in held(request).values() if not device.playing)
    return list({each.player_id: each for each in others if _is_a_guests(each)}.values())


def switch_to(request: HttpRequest, device: Device) -> None:
    with transaction.atomic():
        step_aside(request)
        Device.objects.filter(pk=device.pk).update(playing=True, last_used=timezone.now())
        # Whoever signed in over them was someone else, then.
        Player.objects.filter(pk=device.player_id or 0).update(offered_to=None)


def forget_player(request: HttpRequest, player_id: int | None) -> None:
    for name, device in held(request).items():
        if device.player_id == player_id:
            forget(request, name)
    look_again(request)


def _is_a_guests(device: Device) -> bool:
    return device.player is not None and device.player.is_guest


def forget(request: HttpRequest, cookie_name: str) -> None:
    device = held(request)[cookie_name]
    Device.objects.filter(pk=device.pk).delete()
    request.META.setdefault(_TO_SET, {})[cookie_name] = ""
    if device.player_id:
        logins.changed(device.player_id)


def give(request: HttpRequest, secret: str) -> None:
    name = f"par45-{digest(secret)[:8]}-login"
    request.COOKIES[name] = request.META.setdefault(_TO_SET, {})[name] = secret
    look_again(request)


def look_again(request: HttpRequest) -> None:
    request.META.pop(_HELD, None)
    request.user = SimpleLazyObject(lambda: visitor(request) or AnonymousUser())  # type: ignore[assignment]


class KnowDevice(Middleware):
    """Gives `request.user`, and keeps a browser's logins for a year from its last visit."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        look_again(request)
        response = self.get_response(request)
        if response.status_code >= 500:
            return response
        # Renewal can wait for the next page if the database is busy.
        with suppress(OperationalError, InterfaceError):
            _spare_those_rolled_back(request)
            # A page that asked for no player is the same for all, and may be cached.
            if _HELD in request.META:
                _renew(request)
        for name, secret in request.META.get(_TO_SET, {}).items():
            keep_cookie(response, name, secret)
        return response


def _spare_those_rolled_back(request: HttpRequest) -> None:
    """A form that forgot a login and was then refused has left its row, so its cookie stays."""
    to_set = request.META.get(_TO_SET, {})
    if forgotten := {name: request.COOKIES[name] for name in to_set if not to_set[name]}:
        for name in held_in(forgotten):
            del to_set[name]


def _renew(request: HttpRequest) -> None:
    now, devices = timezone.now(), held(request)
    fresh = all(each.renewed > now - _NOTED_EVERY and each.browser for each in devices.values())
    if fresh and all(_zone_said(request) in (None, each.zone) for each in devices.values()):
        return
    rows = Device.objects.filter(pk__in=[device.pk for device in devices.values()])
    rows.update(renewed=now, **_described(request))
    rows.filter(playing=True).update(last_used=now)
    request.META[_TO_SET] = {name: request.COOKIES[name] for name in devices} | request.META.get(
        _TO_SET, {}
    )


def _described(request: HttpRequest) -> dict[str, str]:
    browser, system = user_agents.describe(request.headers.get("User-Agent", ""))
    zone = _zone_said(request)
    return {"browser": browser, "system": system} | ({"zone": zone} if zone else {})


def _zone_said(request: HttpRequest) -> str | None:
    said = request.COOKIES.get(ZONE_COOKIE)
    return said if said and said in _zones() else None


_zones = cache(available_timezones)
