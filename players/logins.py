"""What a script or a socket presents as proof of who it is, and whether that still holds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from common.codes import digest
from players import cookies
from players.models import Player, Token

logins_changed = Signal()


@dataclass(frozen=True, slots=True)
class Login:
    """Either a token, or a browser's session with the stamp it was signed with."""

    player_id: int
    token_id: int | None = None
    session_key: str | None = None
    stamp: str | None = None


def changed(player_id: int) -> None:
    """Say that a player's logins or rights have changed, once the transaction commits."""
    transaction.on_commit(lambda: logins_changed.send(None, player_id=player_id))


def find_token(authorization: str) -> Token | None:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    tokens = Token.objects.select_related("player").filter(player__is_active=True)
    return tokens.filter(digest=digest(secret.strip())).first()


def from_header(authorization: str) -> Login | None:
    token = find_token(authorization)
    return Login(token.player_id, token_id=token.pk) if token else None


def from_cookies(sent: Mapping[str, str]) -> Login | None:
    key = cookies.session_key(sent)
    return from_session(key) if key else None


def session_lives(session_key: str) -> bool:
    """Whether the session is still there and, if it holds a login, that login is good."""
    session = SessionStore(session_key)
    if SESSION_KEY in session:
        return from_session(session_key) is not None
    return session.session_key is not None


def from_session(session_key: str) -> Login | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = get_user(request)
    if not isinstance(player, Player):
        return None
    return Login(player.pk, session_key=session_key, stamp=player.login_stamp)


def still_valid(logins: Collection[Login]) -> set[Login]:
    """At most three queries, however many logins."""
    browsers = [login for login in logins if login.session_key]
    tokens = set(
        Token.objects.filter(
            pk__in=[login.token_id for login in logins if login.token_id], player__is_active=True
        ).values_list("pk", flat=True)
    )
    sessions = set(
        Session.objects.filter(
            pk__in=[login.session_key for login in browsers], expire_date__gt=timezone.now()
        ).values_list("pk", flat=True)
    )
    stamps = dict(
        Player.objects.filter(
            pk__in=[login.player_id for login in browsers], is_active=True
        ).values_list("pk", "login_stamp")
    )
    return {
        login
        for login in logins
        if login.token_id in tokens
        or (login.session_key in sessions and stamps.get(login.player_id) == login.stamp)
    }
