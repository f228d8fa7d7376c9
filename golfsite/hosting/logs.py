"""Log lines that are safe to keep and to paste into a bug report."""

import logging
import re

from django.http import HttpRequest
from django.urls import ResolverMatch, is_valid_path

# Tokens and link secrets have 24 characters and older logins 32. A sealed deal number has
# fewer than 11 digits once in ten billion. They reach a log only inside someone else's message,
# such as a path in a traceback or a row in a database error.
_SECRETS = re.compile(
    r"(?<![A-Za-z0-9])(?:[A-Za-z0-9][a-z0-9]{23,}|[A-Z0-9]{24,})|\d{11,}"
    # The code in a course's or a group's address is all that it takes to join.
    r"|(?<=/)(?i:[2-9a-hjkmnp-z]{12})\b"
)


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            # Django reports a failed request with its path.
            match = is_valid_path(request.path_info)
            route = f"/{match.route}" if isinstance(match, ResolverMatch) else "(no route)"
            record.args = tuple(route if str(arg).startswith("/") else arg for arg in record.args)
        return _SECRETS.sub("[hidden]", super().format(record))


class OneLineAMinute(logging.Filter):
    """For a library that logs a traceback every second for as long as its server is down."""

    _quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.created < self._quiet_until:
            return False
        self._quiet_until = record.created + 60
        if record.exc_info:
            record.msg, record.args = "%s: %r", (record.getMessage(), record.exc_info[1])
            record.exc_info = None
        return True
