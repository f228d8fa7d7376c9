"""A made-up language that shows what was never marked for translation, and what has no room.

Every letter of every phrase gets an accent and every vowel is doubled, which makes it a third
longer. Whatever a page still says in plain letters is then a user's text, or a fault.
"""

import re
import sqlite3
import string
from contextlib import closing
from functools import cache
from pathlib import Path

from common.languages import upkeep
from tests.support.server import SQLITE_FILE

# Greek, so that the dates and messages of Django and the browser have no plain letters either.
CODE = "el"

_ACCENTED = "àƀçđéƒĝĥîĵķłḿñöþǫŕšţûṽŵẋýž"
_ACCENTS = str.maketrans(string.ascii_letters, _ACCENTED + _ACCENTED.upper())
_KEPT = re.compile(r"(%\(\w+\)[sd]|<[^<>]*>|&\w+;)")
# Names that are the same in every language, addresses, and the codes of time zones.
_NO_LANGUAGE = re.compile(
    r"Par ?45|\bPar\b|https?://\S+|\b[A-Z][a-z]+/[\w/ -]+|\b(UTC|GMT|BST|[KMGT]B)\b|\w+@[\w.]+"
)
_READ = Path(__file__).with_suffix(".js").read_text("utf-8")


def translate(english):
    def stretched(words):
        return re.sub("[aeiou]", r"\g<0>\g<0>", words).translate(_ACCENTS)

    return "".join(
        part if odd % 2 else stretched(part) for odd, part in enumerate(_KEPT.split(english))
    )


@cache
def catalogue():
    made = upkeep.blank(CODE)
    upkeep.update(made, upkeep.marked_phrases())
    for entry in made:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: translate(entry.msgid), 1: translate(entry.msgid_plural)}
        else:
            entry.msgstr = translate(entry.msgid)
    return str(made)


def install(server):
    """As a host adds a language: one file in the data folder. Before the server starts."""
    (server.folder / "translations").mkdir()
    (server.folder / "translations" / f"{CODE}.po").write_text(catalogue(), "utf-8")


def users_words(server):
    """A pattern for all that its users have typed, and the names of their browsers."""
    typed = set()
    with closing(sqlite3.connect(server.folder / SQLITE_FILE)) as database:
        columns = database.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND t.name NOT GLOB 'auth_*' AND t.name NOT GLOB 'django_*' "
            "AND (c.name GLOB '*name' "
            "OR c.name IN ('description', 'text', 'note', 'reason', 'team', 'browser', 'system'))"
        )
        queries = [f'SELECT DISTINCT "{column}" FROM "{table}"' for table, column in columns]
        for query in [*queries, "SELECT json_extract(parameters, '$.reason') FROM clubs_logline"]:
            rows = database.execute(query)
            typed |= {line.strip() for (text,) in rows for line in str(text or "").splitlines()}
    longest_first = sorted(filter(None, typed), key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")


def unmarked(page, typed):
    """What the page says in English, to the eye or to a screen reader."""
    left = (_NO_LANGUAGE.sub("", typed.sub("", text)) for text in page.evaluate(_READ))
    return sorted({" ".join(text.split()) for text in left if re.search("[A-Za-z]", text)})
