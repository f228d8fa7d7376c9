"""Who is opening a socket, from which page, and in which language."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from common.languages import choosing
from common.limits.addresses import client_address
from live import close_codes
from players import devices, logins
from players.logins import Login


class TurnedAway(Exception):
    def __init__(self, close_code: int) -> None:
        self.close_code = close_code


class Caller:
    def __init__(self, scope: dict[str, Any]) -> None:
        self._headers = {
            name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]
        }
        peer = (scope.get("client") or [""])[0]
        self.address = client_address(peer, self._headers.get("x-forwarded-for", ""))
        self.on_our_page = _is_our_page(self._headers)
        self.language = choosing.named_in(scope["query_string"].decode("latin1"))
        self.token = logins.bearer(self._headers.get("authorization", ""))
        # Any site can make a browser send its cookies.
        self.cookies = parse_cookie(self._headers.get("cookie", "")) if self.on_our_page else {}

    def login(self) -> Login | None:
        """None for a visitor with no name. Reads the database, and may raise TurnedAway."""
        if self.token is not None:
            if token := logins.find_token(self.token):
                return Login(token.player_id, token_id=token.pk)
            raise TurnedAway(close_codes.LOGIN_ENDED)
        if not self.on_our_page:
            if "origin" in self._headers:
                raise TurnedAway(close_codes.NOT_YOURS)
            return None
        return devices.login_in(self.cookies)


def _is_our_page(headers: dict[str, str]) -> bool:
    """Unlike Channels' validator this minds the port, where another site may well be living."""
    origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    if settings.PUBLIC_URL and host == urlsplit(settings.PUBLIC_URL).netloc:
        return False
    served = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return served and origin in (f"http://{host}", f"https://{host}")
