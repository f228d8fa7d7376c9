"""Saving a browser's login, and keeping it for a year from the last visit."""

import copy
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import InterfaceError, OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone

from common.ui import problems
from players.models import Player

logger = logging.getLogger(__name__)

_FAILURES = (UpdateError, OperationalError, InterfaceError)


@contextmanager
def saved_together(request: HttpRequest) -> Iterator[None]:
    """One transaction for the block and for what it does to this browser's login."""
    user, session, meta = request.user, request.session, request.META
    request.session, request.META = copy.deepcopy(session), dict(meta)
    try:
        with transaction.atomic():
            yield
            _mark_seen(request)
            request.session.save()
    except BaseException as error:
        request.user, request.session, request.META = user, session, meta
        if isinstance(error, UpdateError):
            # Django reports a failing database as a session that has gone.
            raise OperationalError("The login could not be saved.") from error
        raise
    request.session.modified = False


def log_in_guest(request: HttpRequest, guest: Player) -> None:
    """Forms open in the browser's other tabs stay good: a new guest has nothing to protect yet."""
    secret = request.META.get("CSRF_COOKIE")
    auth.login(request, guest)
    if secret:
        request.META["CSRF_COOKIE"] = secret


def log_out(request: HttpRequest) -> None:
    """The next person at this device cannot send the last one's forms again."""
    auth.logout(request)
    rotate_token(request)


class KeepSession(SessionMiddleware):
    """Never deletes the cookie: a slow answer could take away a login made after it was asked."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if response.status_code >= 500 or not session.accessed:
            return response
        if session.modified and not session.is_empty():
            try:
                session.save()
            except _FAILURES as error:
                logger.warning("A session could not be saved: %r", error)
                return problems.unavailable(request)
        elif session.session_key and _mark_seen(request):
            # Renewal can wait for the next page if the database is busy.
            with suppress(*_FAILURES):
                session.save()
        is_page = response.get("Content-Type", "").startswith("text/html")
        if session.session_key and (is_page or session.modified):
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                session.session_key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


def _mark_seen(request: HttpRequest) -> bool:
    """Whether this is the day's first visit. Saving renews the row; once a day spares writes."""
    today = timezone.now().date().isoformat()
    if auth.SESSION_KEY not in request.session or request.session.get("seen") == today:
        return False
    request.session["seen"] = today
    return True
