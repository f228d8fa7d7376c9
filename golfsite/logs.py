"""Log lines that are safe to keep and to paste into a bug report."""

import logging
import re

# Tokens and link secrets have 24 characters and session keys 32. A sealed deal number has
# fewer than 11 digits once in ten billion. They reach a log only inside someone else's message,
# such as a path in a traceback or a row in a database error.
_SECRETS = re.compile(r"(?<![A-Za-z0-9])(?:[a-z0-9]{24,}|[A-Z0-9]{24,})(?![A-Za-z0-9])|\d{11,}")


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[hidden]", super().format(record))
