"""Names in the order that a reader expects: Émile among the Es, and not after Zoë."""

import unicodedata
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Func

_ACCENTED = "".join(filter(str.islower, map(chr, range(ord("à"), ord("ž") + 1))))
_PLAIN = "".join(unicodedata.normalize("NFD", letter)[0] for letter in _ACCENTED)
_WITHOUT_ACCENTS = str.maketrans(_ACCENTED, _PLAIN)


class Alphabetical(Func):
    """To order by a column of lower-case text. Accents only break a tie."""

    template = f"translate(%(expressions)s, '{_ACCENTED}', '{_PLAIN}') || ' ' || %(expressions)s"


def alphabetical(text: str) -> str:
    """The same order, for rows that are all being read anyway: it is far quicker in Python."""
    return f"{text.translate(_WITHOUT_ACCENTS)} {text}"


def teach_sqlite(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """It lacks PostgreSQL's `translate`, of which only this one use is needed."""
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            "translate", 3, lambda text, *_letters: text.translate(_WITHOUT_ACCENTS)
        )
