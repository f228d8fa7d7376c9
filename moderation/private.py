"""What a stranger may reach on a private server, and a suspended player on any."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import ResolverMatch
from django.utils.translation import gettext as _

from clubs.tablets import recognising
from common.errors import Forbidden, SignInNeeded
from common.ui.json_bodies import BoundedParser
from common.ui.middleware import Gate
from courses.models import Competition
from courses.views import tee_off
from moderation import invitations
from moderation.invitations import is_invitation
from players import devices
from players.api import optional_caller
from players.forms import NameForm
from players.visitors import next_url, visitor

# By route name. Those that let someone in check a password or their link's secret themselves.
OPEN_TO_ALL = {
    *("about", "healthz", "how-to-play", "fair-play", "language", "calendar"),
    *("practice", "offline", "service-worker", "manifest"),
    *("signin", "switch", "recover", "ask-reset", "reset", "arrive"),
}
INVITATIONS = {"join", "claim", "group-invite", "group-personal-link", "is-that-you", "waiting"}


class TurnStrangersAway(Gate):
    def instead(self, request: HttpRequest, route: ResolverMatch) -> HttpResponse | None:
        if recognising.behind(request):
            return None
        if not request.path.startswith("/api/"):
            return _page_instead(request, route.url_name, route.kwargs.get("code", ""))
        if settings.INVITE_ONLY:
            _check_call(request)
        return None


def _page_instead(request: HttpRequest, name: str | None, code: str) -> HttpResponse | None:
    if name in OPEN_TO_ALL or visitor(request):
        return None
    if any(
        device.player and not device.player.is_active for device in devices.held(request).values()
    ):
        return render(request, "moderation/suspended.html", status=403)
    if name in INVITATIONS or not settings.INVITE_ONLY:
        return None
    if name == "signup" and is_invitation(next_url(request, "")):
        return None
    if request.path.lower() == f"/c/{code}" and is_invitation(request.path):
        return _welcome(request, invitations.course(code))
    if name in ("home", "signup"):
        status = 200 if name == "home" and request.method != "POST" else 403
        return render(request, "moderation/private.html", status=status)
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


def _welcome(request: HttpRequest, course: Competition) -> HttpResponse:
    """In place of the course's own page, which shows its board."""
    form = NameForm(request)
    if teed_off := tee_off(request, course, form):
        return teed_off
    return render(request, "moderation/welcome.html", {"form": form, "course": course})


def _check_call(request: HttpRequest) -> None:
    if request.path in ("/api/v1/openapi.json", "/api/v1/devices") or optional_caller(request):
        return
    if (request.method, request.path) != ("POST", "/api/v1/players"):
        raise SignInNeeded("no_token", _("This server is private. Send a player’s token."))
    try:
        invite = BoundedParser().parse_body(request)["invite"]
    except (ValueError, LookupError, TypeError, RecursionError):
        invite = None
    if not (isinstance(invite, str) and is_invitation(invite)):
        message = _("This server is private. Send “invite”: a link to a course, group or club.")
        raise Forbidden("invite_needed", message)
