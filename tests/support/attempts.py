"""Trying a rule's route as one role, seeing what it did, and undoing it."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from unittest.mock import patch
from urllib.parse import urlsplit

from django.db import connection, transaction
from django.forms import BaseForm
from django.http import HttpResponseBase
from django.test import Client

_WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', re.IGNORECASE)
# Any request may count against a limit or keep its key for a second tap.
_BOOKKEEPING = {"common_tally", "players_sentform"}
_EVERY_FORM_HAS = ("csrfmiddlewaretoken", "drawn-for")


@dataclass
class Attempt:
    response: HttpResponseBase
    text: str
    stored: bool
    form_errors: list

    @property
    def status(self):
        return self.response.status_code

    @property
    def turned_away(self):
        to_sign_in = self.status == 302 and self.response.url.startswith("/signin?next=")
        return to_sign_in or self.status in (401, 403, 404)

    def worked(self, rule):
        return self.status < 400 and not self.form_errors and self.stored == rule.stores


@dataclass
class Noted:
    statements: list
    form_errors: list

    @property
    def written(self):
        return {found[1] for found in map(_WRITE.match, self.statements) if found} - _BOOKKEEPING


def attempt(world, rule, role, verb, data=None, follow=False):
    with transaction.atomic():
        with noting() as noted:
            response = send(world, rule, role, verb, data, follow)
            text = response.getvalue().decode(errors="replace")
        after = _rows(noted.written)
        transaction.set_rollback(True)
    return Attempt(response, text, after != _rows(noted.written), noted.form_errors)


def send(world, rule, role, verb, data, follow):
    login = world.logins[role]
    client = Client(headers=login["token"] if rule.method else None)
    if not rule.method:
        client.cookies = SimpleCookie(login["cookie"].get("Cookie"))
    options = {"content_type": "application/json"} if rule.method and verb != "GET" else {}
    if isinstance(data, str):
        options = {"content_type": "application/x-www-form-urlencoded"}
    return getattr(client, verb.lower())(rule.path, data, follow=follow, **options)


@contextmanager
def noting():
    noted, add_error = Noted([], []), BaseForm.add_error

    def note_statement(execute, sql, *arguments):
        noted.statements.append(sql)
        return execute(sql, *arguments)

    def note_error(form, field, error):
        noted.form_errors.append((field, error))
        add_error(form, field, error)

    with (
        connection.execute_wrapper(note_statement),
        patch.object(BaseForm, "add_error", note_error),
    ):
        yield noted


def _rows(tables):
    with connection.cursor() as cursor:

        def read(table):
            cursor.execute(f'SELECT * FROM "{table}"')
            return sorted(map(repr, cursor.fetchall()))

        return {table: read(table) for table in tables}


class Forms(HTMLParser):
    """Each form that a page posts to `path`, as {field: (its type, what a browser would send)}."""

    def __init__(self, page, path):
        super().__init__()
        self.found, self._path, self._fields, self._open = [], path, {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind, value = given.get("name"), given.get("type", tag), given.get("value") or ""
        if tag == "form":
            self._fields = {}
            here = urlsplit(given.get("action") or "").path in ("", self._path)
            if given.get("method", "").lower() == "post" and here:
                self.found.append(self._fields)
        elif tag == "option" and self._open:
            if "selected" in given or self._fields[self._open][1] is None:
                self._fields[self._open] = ("select", value)
        elif not name or name in _EVERY_FORM_HAS or tag not in ("input", "select", "textarea"):
            return
        elif kind in ("radio", "checkbox"):
            ticked = self._fields.setdefault(name, (kind, []))[1]
            ticked += [value or "on"] if "checked" in given else []
        else:
            self._open = None if tag == "input" else name
            self._fields[name] = (kind, None if kind in ("select", "file") else value)

    def handle_data(self, data):
        if self._open and self._fields[self._open][0] == "textarea":
            self._fields[self._open] = ("textarea", data.removeprefix("\n"))

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


def filled_in(rule, page):
    """The rule's POST on top of the form that it fits best, and the type of each field."""
    forms = [] if rule.method else Forms(page, rule.path).found
    form = max(forms, key=lambda fields: len(fields.keys() & (rule.post or {})), default={})
    data = {name: value for name, (_, value) in form.items() if value is not None}
    return data | (rule.post or {}), {name: kind for name, (kind, _) in form.items()}
