"""Knowing a tablet by its cookie or its token, and keeping it to its own pages and calls."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import ResolverMatch
from django.utils.translation import gettext as _
from ninja.security.base import AuthBase

from clubs.models import Tablet
from common.codes import digest
from common.errors import Forbidden, SignInNeeded
from common.ui.middleware import Gate
from players import devices, logins
from players.models import Device

# So that no other token costs a query here.
TOKEN_PREFIX = "tablet-"

_FOUND = "golf.tablet"
# By route name. These read no login, and the service worker keeps some of them.
_SAME_FOR_ALL = {
    *("healthz", "language", "how-to-play", "openapi-json"),
    *("practice", "offline", "service-worker", "manifest"),
}


def by_token(secret: str | None) -> Tablet | None:
    return _find(digest=digest(secret)) if secret and secret.startswith(TOKEN_PREFIX) else None


def by_device(device: Device | None) -> Tablet | None:
    return _find(device=device) if device and device.player_id is None else None


def behind(request: HttpRequest) -> Tablet | None:
    """Only ever a tablet on a route that is for tablets."""
    tablet: Tablet | None = request.META.get(_FOUND)
    return tablet


class KeepTabletsIn(Gate):
    """A route is for tablets if its name starts with "tablet"."""

    def instead(self, request: HttpRequest, route: ResolverMatch) -> HttpResponse | None:
        name, is_call = route.url_name or "", request.path.startswith("/api/")
        if name in _SAME_FOR_ALL:
            return None
        tablet = _calling(request) if is_call else by_device(devices.current(request))
        if tablet is None or name.startswith("tablet"):
            request.META[_FOUND] = tablet
            return None
        # Not for a script's request, since showing the list ends a member's turn.
        if not is_call and "text/html" in request.headers.get("Accept", ""):
            return redirect("tablet")
        message = _("A club tablet can only play its club’s events and show their boards.")
        raise (SignInNeeded if is_call else Forbidden)("tablet_only", message)


class TabletToken(AuthBase):
    openapi_type = "http"
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Tablet | None:
        return behind(request)


class TabletRequired(TabletToken):
    def __call__(self, request: HttpRequest) -> Tablet:
        if tablet := behind(request):
            return tablet
        message = _("Send a tablet’s token. POST /api/v1/clubs/CODE/tablets gives one.")
        raise SignInNeeded("no_token", message)


def _calling(request: HttpRequest) -> Tablet | None:
    secret = logins.bearer(request.headers.get("Authorization", "")) or ""
    tablet = by_token(secret)
    if tablet is None and secret.startswith(TOKEN_PREFIX):
        raise SignInNeeded("bad_token", _("That token is unknown or has been revoked."))
    return tablet


def _find(**which: Any) -> Tablet | None:
    return Tablet.objects.select_related("club", "member").filter(**which).first()
