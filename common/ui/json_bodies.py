"""Every API body is measured before it is validated, which costs far more for each bad value."""

import json
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.parser import Parser

from common.errors import Refusal

MAX_BYTES = 128 * 1024
MAX_VALUES = 3000
MAX_ITEMS = 500
MAX_TEXT = 10_000


class TooLarge(Refusal):
    status = 413


class BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        if len(request.body) > MAX_BYTES:
            message = _("That is too large: the body of a call can be at most %(most)s KiB.")
            raise TooLarge("too_large", message % {"most": MAX_BYTES // 1024})
        body = json.loads(request.body)
        _measure(body)
        return body


def _measure(body: object) -> None:
    # Each value goes with the body's field that holds it. The list grows as it is read.
    values: list[tuple[str, object]] = [("body", body)]
    for field, value in values:
        if isinstance(value, str) and len(value) > MAX_TEXT:
            message = _("Check %(field)s: no text can have more than %(most)s characters.")
            raise Refusal("too_long", message % {"field": field, "most": MAX_TEXT})
        if isinstance(value, list | dict) and len(value) > MAX_ITEMS:
            message = _("Check %(field)s: no list or object can have more than %(most)s items.")
            raise Refusal("too_long", message % {"field": field, "most": MAX_ITEMS})
        if isinstance(value, list):
            values += [(field, item) for item in value]
        elif isinstance(value, dict):
            values += [(key[:40] if value is body else field, item) for key, item in value.items()]
        if len(values) > MAX_VALUES:
            message = _("Check %(field)s: a body can hold at most %(most)s values.")
            raise Refusal("too_long", message % {"field": field, "most": MAX_VALUES})
