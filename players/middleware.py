"""Keeps a login for a year from the last visit, not from the first."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone


class RenewLogin:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        shown_a_page = response.get("Content-Type", "").startswith("text/html")
        if not (shown_a_page and response.status_code < 500 and request.user.is_authenticated):
            return response
        today = timezone.now().date().isoformat()
        if request.session.get("seen") != today:
            # Changing the session renews its row and its cookie. Once a day spares a write a page.
            request.session["seen"] = today
        elif request.session.session_key:
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                request.session.session_key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response
