"""Browsers send every cookie of a host to all its ports, so each installation names its own.

A login kept under another name is still taken up if it is one of ours: from before the names
differed, or from before a backup was restored here. No such cookie is ever changed or deleted.
"""

import re
from collections.abc import Mapping

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from common.ui import problems
from common.ui.middleware import Middleware

_LOGIN_NAME = re.compile("sessionid|par45-[0-9a-f]+-login")
_SESSION_KEY = re.compile("[a-z0-9]{32}")
_FIRST_CSRF_NAME = "csrftoken"


def session_key(cookies: Mapping[str, str]) -> str | None:
    if own := cookies.get(settings.SESSION_COOKIE_NAME):
        return own
    keys = [
        value
        for name, value in cookies.items()
        if _LOGIN_NAME.fullmatch(name) and _SESSION_KEY.fullmatch(value)
    ]
    ours = Session.objects.filter(pk__in=keys[:200], expire_date__gt=timezone.now())
    return ours.order_by("-expire_date").values_list("pk", flat=True).first() if keys else None


class AcceptEarlierCookies(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        cookies = request.COOKIES
        try:
            if key := session_key(cookies):
                cookies[settings.SESSION_COOKIE_NAME] = key
        except (OperationalError, InterfaceError):
            return problems.unavailable(request)
        if request.method == "POST" and _FIRST_CSRF_NAME in cookies:
            # A page left open across the upgrade still holds a token made from it.
            cookies.setdefault(settings.CSRF_COOKIE_NAME, cookies[_FIRST_CSRF_NAME])
        return self.get_response(request)
