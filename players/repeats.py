"""A form that is sent again is redirected as it was at first, and nothing is done twice.

Each copy of a page has its own CSRF token, which with the form's values makes its key. Work that
makes something stores the key in its own transaction. Any other is harmless to do again, and its
key is stored afterwards. docs/reliability.md says what counts as a repeat.
"""

import json
import logging
import secrets
from contextlib import suppress
from contextvars import ContextVar
from datetime import timedelta
from typing import Any, TypeVar

from django.db import IntegrityError, InterfaceError, OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import resolve_url
from django.urls import ResolverMatch
from django.utils import timezone

from common.codes import derived_secret, digest
from common.prepared import Prepared, query_time
from common.ui import forms
from common.ui.middleware import Gate
from players import devices
from players.models import Player, SentForm
from players.page_owner import DRAWN_FOR

logger = logging.getLogger(__name__)

LIFETIME = timedelta(days=1)
# A form from another tab may have left before a new guest's cookie came.
_COOKIE_ON_ITS_WAY = timedelta(minutes=1)
_TOKEN = "csrfmiddlewaretoken"
_AFTER_BACK = "after-back"  # forms.js adds it

_T = TypeVar("_T")
_Page = TypeVar("_Page", bound=Any)
_sending: ContextVar["_Sending | None"] = ContextVar("sending", default=None)


class _DoneElsewhere(Exception):
    """Another process stored this key first. Raising it rolls the twin back."""


def made(result: _Page) -> _Page:
    """Call in the transaction that makes `result`, which has a page. Without a form, a no-op."""
    if sending := _sending.get():
        sending.store(location=resolve_url(result), made=True)
    return result


def creates(view: _T) -> _T:
    """For a view whose form, filled in alike twice running, is never meant to make twins."""
    view.creates = True  # type: ignore[attr-defined]
    return view


def sign_in(request: HttpRequest, player: Player | None, *, new_guest: bool = False) -> None:
    """Call in the work's transaction. A repeat gets the same cookie, in case the first was lost."""
    sending = _sending.get() or _Sending(request)
    device = devices.add(request, player, _secret(request, sending.row, "login"))
    sending.store(made=True, device=device, new_guest=new_guest)


def new_secret(request: HttpRequest) -> str:
    """One to show, which `secrets_to_show` gives back. Call in the work's transaction."""
    sending = _sending.get() or _Sending(request)
    sending.store(made=True)
    return _secret(request, sending.row, "shown")


def secrets_to_show(request: HttpRequest) -> list[str]:
    """What this browser's forms may have made, newest first. Only it can work them out."""
    rows = _sent_by(request).filter(made=True).order_by("-sent")
    return [_secret(request, row, "shown") for row in rows]


def dismiss_secrets(request: HttpRequest) -> None:
    _sent_by(request).delete()


class AnswerOnce(Gate):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or request.path.startswith("/api/"):
            return self.get_response(request)
        previous = _sending.set(sending := _Sending(request))
        try:
            response = self.get_response(request)
        finally:
            _sending.reset(previous)
        try:
            return sending.finish(response)
        except (OperationalError, InterfaceError) as error:
            # The work is done, and its sender must hear so.
            logger.warning("A form's key could not be stored: %r", error)
            return response

    def instead(self, request: HttpRequest, route: ResolverMatch) -> HttpResponse | None:
        sending = _sending.get()
        return sending.answer_if_repeated(hasattr(route.func, "creates")) if sending else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # `finish` puts the first answer in its place.
        return HttpResponse(status=409) if isinstance(error, _DoneElsewhere) else None


class _Sending:
    def __init__(self, request: HttpRequest) -> None:
        self.request, self.token = request, request.POST.get(_TOKEN)
        self.stored = self.repeated = False
        # An empty field counts for nothing: after Back, a form may offer what the first one made.
        aside = (_TOKEN, _AFTER_BACK, DRAWN_FOR)
        values = [pair for pair in request.POST.lists() if any(pair[1]) and pair[0] not in aside]
        # With the browser's secret, which is not stored, so that no password can be tried on it.
        contents = digest(json.dumps([_browser(request), request.get_full_path(), sorted(values)]))
        self.row = SentForm(
            key=digest(f"{self.token or secrets.token_hex()} {contents}"),
            browser=digest(_browser(request)),
            contents=contents,
            salt=secrets.token_hex(16),
            location=request.get_full_path(),
        )

    def answer_if_repeated(self, creates: bool) -> HttpResponse | None:
        request = self.request
        if not self.token or not (last := _last_sent.first(self.row.browser)):
            return None
        just_now = last.sent > timezone.now() - _COOKIE_ON_ITS_WAY
        if last.new_guest and just_now and not devices.current(request):
            devices.give(request, _secret(request, last, "login"))
        known = _known(self.row.key)
        first = _sent_by(request).filter(key=self.row.key).first() if known else None
        # A switch that a later form may have turned back is meant afresh.
        if first and (first.made or first == last):
            return self._again(first)
        if last.contents == self.row.contents and (creates or _AFTER_BACK in request.POST):
            self.repeated = True
            return HttpResponseRedirect(last.location)
        if known:
            SentForm.objects.filter(key=self.row.key).delete()
        return None

    def store(self, **changes: Any) -> None:
        for name, value in changes.items():
            setattr(self.row, name, value)
        try:
            # With no savepoint: if this fails, the whole of the work is rolled back.
            self.row.save(force_insert=not self.stored)
        except IntegrityError:
            raise _DoneElsewhere from None
        self.stored = True

    def finish(self, response: HttpResponse) -> HttpResponse:
        if self.repeated or not self.token:
            return response
        if response.status_code != 302 or forms.was_refused(self.request):
            # It may have been refused only because another process had just done it.
            first = _sent_by(self.request).filter(key=self.row.key, made=True).first()
            return self._again(first) if first and first.salt != self.row.salt else response
        if self.stored:
            if self.row.location != response["Location"]:
                SentForm.objects.filter(key=self.row.key).update(location=response["Location"])
        elif devices.held(self.request):
            with suppress(_DoneElsewhere):
                self.store(location=response["Location"])
        return response

    def _again(self, first: SentForm) -> HttpResponse:
        self.repeated = True
        if first.device_id:
            devices.give(self.request, _secret(self.request, first, "login"))
        return HttpResponseRedirect(first.location)


def _sent_by(request: HttpRequest) -> QuerySet[SentForm]:
    return _sent_from(digest(_browser(request)))


def _sent_from(browser: str) -> QuerySet[SentForm]:
    """Once the login that a form gave has stepped aside, that form is new again."""
    mine = SentForm.objects.filter(browser=browser, sent__gt=query_time(ago=LIFETIME))
    return mine.exclude(device__playing=False)


@Prepared
def _last_sent(browser: str) -> QuerySet[SentForm]:
    return _sent_from(browser).order_by("-sent")[:1]


@Prepared
def _known(key: str) -> QuerySet[SentForm, str]:
    return SentForm.objects.filter(key=key).values_list("key", flat=True)


def _browser(request: HttpRequest) -> str:
    if "CSRF_COOKIE" not in request.META:
        get_token(request)
    return str(request.META["CSRF_COOKIE"])


def _secret(request: HttpRequest, row: SentForm, purpose: str) -> str:
    return derived_secret(row.salt, f"{purpose} {_browser(request)}")
