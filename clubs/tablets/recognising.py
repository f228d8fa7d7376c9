"""Knowing a tablet by its cookie or its token, and keeping it to its own pages and calls."""

from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from ninja.security.base import AuthBase

from clubs.models import Tablet
from common.codes import digest
from common.errors import Forbidden, Refusal, SignInNeeded
from common.ui import problems
from common.ui.middleware import Middleware
from players import devices
from players.models import Device

# So that no other token costs a query here.
TOKEN_PREFIX = "tablet-"

_FOUND = "golf.tablet"
# By route name. These read no login, and the service worker keeps some of them.
_SAME_FOR_ALL = {
    *("healthz", "language", "how-to-play", "openapi-json"),
    *("practice", "offline", "service-worker", "manifest"),
}


def is_token(authorization: str) -> bool:
    return _secret(authorization).startswith(TOKEN_PREFIX)


def by_token(authorization: str) -> Tablet | None:
    return _find(digest=digest(_secret(authorization))) if is_token(authorization) else None


def by_device(device: Device | None) -> Tablet | None:
    return _find(device=device) if device and device.player_id is None else None


def behind(request: HttpRequest) -> Tablet | None:
    """Only ever a tablet on a route that is for tablets."""
    tablet: Tablet | None = request.META.get(_FOUND)
    return tablet


class KeepTabletsIn(Middleware):
    """A route is for tablets if its name starts with "tablet"."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        name = (request.resolver_match and request.resolver_match.url_name) or ""
        if name in _SAME_FOR_ALL:
            return None
        # What is raised here would not reach the middleware that explains a view's refusals.
        try:
            is_call = request.path.startswith("/api/")
            tablet = _calling(request) if is_call else by_device(devices.current(request))
            if tablet is None or name.startswith("tablet"):
                request.META[_FOUND] = tablet
                return None
            # Not for a script's request, since showing the list ends a member's turn.
            if not is_call and "text/html" in request.headers.get("Accept", ""):
                return redirect("tablet")
            message = _("A club tablet can only play its club’s events and show their boards.")
            raise (SignInNeeded if is_call else Forbidden)("tablet_only", message)
        except Refusal as refusal:
            return problems.explain(request, refusal.status, refusal.code, refusal.message)
        except (OperationalError, InterfaceError):
            return problems.unavailable(request)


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
    header = request.headers.get("Authorization", "")
    tablet = by_token(header)
    if tablet is None and is_token(header):
        raise SignInNeeded("bad_token", _("That token is unknown or has been revoked."))
    return tablet


def _secret(authorization: str) -> str:
    scheme, _space, secret = authorization.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def _find(**which: Any) -> Tablet | None:
    return Tablet.objects.select_related("club", "member").filter(**which).first()
