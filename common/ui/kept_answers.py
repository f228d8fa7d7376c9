"""Answers to forms, kept for a day under secrets that only their browser can supply again."""

import base64
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from http.cookies import SimpleCookie
from typing import Self

import msgspec
from cryptography.fernet import Fernet
from django.db import IntegrityError, InterfaceError, OperationalError, transaction
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.models import KeptAnswer

LIFETIME = timedelta(days=1)
# Longer than any form takes. It runs out only if its process died or lost the database.
TURN = timedelta(seconds=20)
_POLL_SECONDS = 0.05


class Page(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes

    @classmethod
    def of(cls, response: HttpResponse) -> Self:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        return cls(response.status_code, dict(response.headers), cookies, response.content)

    def response(self) -> HttpResponse:
        response = HttpResponse(self.body, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.update(SimpleCookie(cookie))
        return response


class Answer(msgspec.Struct):
    """A response, and what tells whether a later form is the one that it answered."""

    contents: str
    # The browser's session key and CSRF secret, as it sent them and as the answer left them.
    before: tuple[str, str]
    after: tuple[str, str]
    anonymous: bool
    creates: bool
    page: Page


def keep(answer: Answer, *secrets: str) -> None:
    packed, now = zlib.compress(msgspec.msgpack.encode(answer)), timezone.now()
    rows = [
        KeptAnswer(
            key=_key("answer", secret),
            sealed=_cipher(secret).encrypt(packed).decode(),
            expires=now + LIFETIME,
        )
        for secret in secrets
    ]
    KeptAnswer.objects.filter(expires__lte=now).delete()
    KeptAnswer.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["key"], update_fields=["sealed", "expires"]
    )


def find(*secrets: str) -> list[Answer | None]:
    keys = [_key("answer", secret) for secret in secrets]
    live = KeptAnswer.objects.filter(key__in=keys, expires__gt=timezone.now())
    sealed = dict(live.values_list("key", "sealed"))
    return [
        _unseal(sealed[key], secret) if key in sealed else None
        for key, secret in zip(keys, secrets, strict=True)
    ]


@contextmanager
def turn(browser: str) -> Iterator[ExitStack]:
    """One form at a time from a browser, across processes. Close what it yields to end it early.

    A row with no answer holds the turn.
    """
    key = _key("turn", browser)
    held = KeptAnswer.objects.filter(key=key)
    while not _take(key):
        while held.filter(expires__gt=timezone.now()).exists():
            time.sleep(_POLL_SECONDS)
        held.filter(expires__lte=timezone.now()).delete()
    with ExitStack() as ending:
        ending.callback(_give_up, key)
        yield ending


def _unseal(sealed: str, secret: str) -> Answer:
    return msgspec.msgpack.decode(zlib.decompress(_cipher(secret).decrypt(sealed)), type=Answer)


def _take(key: str) -> bool:
    try:
        with transaction.atomic():
            KeptAnswer.objects.create(key=key, expires=timezone.now() + TURN)
    except IntegrityError:
        return False
    return True


def _give_up(key: str) -> None:
    with suppress(OperationalError, InterfaceError):
        KeptAnswer.objects.filter(key=key).delete()


def _key(purpose: str, secret: str) -> str:
    return salted_hmac(f"forms.{purpose}", secret, algorithm="sha256").hexdigest()


def _cipher(secret: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(bytes.fromhex(_key("cipher", secret))))
