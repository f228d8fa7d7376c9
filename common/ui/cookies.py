"""Our cookies all last as long as a login."""

from django.conf import settings
from django.http import HttpResponse


def keep_cookie(response: HttpResponse, name: str, value: str, *, httponly: bool = True) -> None:
    """An empty value removes it."""
    age = settings.SESSION_COOKIE_AGE if value else 0
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=age, secure=secure, httponly=httponly, samesite="Lax")
