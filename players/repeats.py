"""A form that is sent again gets its first answer again, and nothing is done twice.

A form is a repeat if it has the same values and comes from the same copy of its page: a second
tap, or a reload. Each copy has its own CSRF token. It is also a repeat if it has the same values
as the browser's last form, and either was reached with Back or is for a view that `creates`.
"""

import hashlib
import json
import logging
from contextlib import ExitStack

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.http import HttpRequest, HttpResponse

from common.ui import forms, kept_answers, problems
from common.ui.kept_answers import Answer, Page
from common.ui.middleware import Middleware
from players import logins

logger = logging.getLogger(__name__)

_TOKEN = "csrfmiddlewaretoken"
_AFTER_BACK = "after-back"  # forms.js adds it


class AnswerOnce(Middleware):
    """Stands outside the session and CSRF checks, since the first answer may have changed both."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        is_form = request.method == "POST" and not request.path.startswith("/api/")
        if not (is_form and browser and request.POST.get(_TOKEN)):
            return self.get_response(request)
        try:
            with kept_answers.turn(browser) as turn:
                return self._answer(request, browser, turn)
        except (OperationalError, InterfaceError) as error:
            logger.warning("The database failed: %r", error)
            return problems.unavailable(request)

    def _answer(self, request: HttpRequest, browser: str, turn: ExitStack) -> HttpResponse:
        contents = _contents(request)
        this_copy, last_form = f"copy {request.POST[_TOKEN]} {contents}", f"last {browser}"
        before = request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), browser
        first, last = kept_answers.find(this_copy, last_form)
        if first and _still_theirs(first, before) and not _overtaken(first, last):
            return first.page.response()
        if last and last.contents != contents and last.after[0] == before[0]:
            last = None  # the usual case: another form, with the login that the last one left
        # Without the page's token, a login that the last form replaced proves nothing.
        if last and (last.anonymous or before == last.after) and _still_theirs(last, before):
            if last.contents == contents and (last.creates or _AFTER_BACK in request.POST):
                return last.page.response()
            if last.after[1] == browser:
                # Another tab may have made a guest, whose cookie had not come when this was sent.
                # Every other way in changes the CSRF secret.
                request.COOKIES[settings.SESSION_COOKIE_NAME] = last.after[0]

        anonymous = not before[0] or logins.from_session(before[0]) is None
        response = self.get_response(request)
        if _worth_keeping(request, response):
            after = request.session.session_key or "", request.META.get("CSRF_COOKIE", browser)
            creates = forms.was_creating(request)
            answer = Answer(contents, before, after, anonymous, creates, Page.of(response))
            try:
                with transaction.atomic():
                    kept_answers.keep(answer, this_copy, last_form)
                    turn.close()
            except (OperationalError, InterfaceError) as error:
                # The work is done, and its sender must hear so.
                logger.warning("A form's answer could not be kept: %r", error)
        return response


def _contents(request: HttpRequest) -> str:
    # An empty field counts for nothing: after Back, a form may offer what the first one made.
    filled = [(name, values) for name, values in request.POST.lists() if any(values)]
    fields = [item for item in filled if item[0] not in (_TOKEN, _AFTER_BACK)]
    digest = hashlib.sha256(json.dumps([request.get_full_path(), sorted(fields)]).encode())
    for upload in request.FILES.values():
        for chunk in upload.chunks():  # type: ignore[union-attr]
            digest.update(chunk)
        upload.seek(0)  # type: ignore[union-attr]
    return digest.hexdigest()


def _still_theirs(answer: Answer, sender: tuple[str, str]) -> bool:
    """Once its login has ended, an answer must neither show a secret nor sign anyone in."""
    session_key = answer.after[0]
    if sender not in (answer.before, answer.after):
        return False
    return not session_key or logins.session_lives(session_key)


def _overtaken(answer: Answer, last: Answer | None) -> bool:
    """A switch that a later form may have turned back is meant afresh.

    What made something, signed someone in or showed a page of its own is no switch.
    """
    switch = answer.page.status != 200 and not answer.creates and answer.before == answer.after
    return switch and last is not None and last.contents != answer.contents


def _worth_keeping(request: HttpRequest, response: HttpResponse) -> bool:
    """A refused form is judged afresh. A stranger who changed nothing gets no row."""
    if response.status_code >= 400 or response.streaming or forms.was_refused(request):
        return False
    sets_cookie = {settings.SESSION_COOKIE_NAME, settings.MESSAGE_COOKIE_NAME} & {*response.cookies}
    return bool(sets_cookie) or request.user.is_authenticated
