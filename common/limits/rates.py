"""How often one caller may do each costly thing. docs/limits.md lists the same figures."""

import math
from dataclasses import dataclass, replace
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from common import statements
from common.codes import digest
from common.errors import OverLimit
from common.models import Tally

# Changes no row if there is no room. A window that has ended starts again.
_SPEND = """
    INSERT INTO common_tally AS tally (key, count, expires)
    SELECT %(key)s, %(amount)s, %(expires)s WHERE %(amount)s <= %(most)s
    ON CONFLICT (key) DO UPDATE SET
        count = excluded.count + CASE WHEN tally.expires > %(now)s THEN tally.count ELSE 0 END,
        expires = CASE WHEN tally.expires > %(now)s THEN tally.expires ELSE excluded.expires END
    WHERE tally.expires <= %(now)s OR tally.count + excluded.count <= %(most)s
    RETURNING count
"""


@dataclass(frozen=True)
class Limit:
    code: str
    most: int
    refusal: StrOrPromise
    window: timedelta = timedelta(hours=1)

    def spend(self, caller: object, amount: int = 1) -> None:
        """Count a use, or raise OverLimit. An empty caller is an address that is not known."""
        if not settings.RATE_LIMITS or caller == "":
            return
        key, now = self._key(caller), timezone.now()
        times = {"now": now, "expires": now + self.window}
        values = {name: connection.ops.adapt_datetimefield_value(at) for name, at in times.items()}
        if statements.fetch(_SPEND, {"key": key, "amount": amount, "most": self.most, **values}):
            return
        running = Tally.objects.filter(key=key, expires__gt=now).first()
        minutes = math.ceil(
            (running.expires - now if running else self.window).total_seconds() / 60
        )
        wait = ngettext("Try again in a minute.", "Try again in %(minutes)s minutes.", minutes)
        raise OverLimit(f"{self.refusal % {'most': self.most}} {wait % {'minutes': minutes}}")

    def refund(self, caller: object) -> None:
        """Attempts are counted before they are judged, so that parallel guesses cannot slip by."""
        Tally.objects.filter(key=self._key(caller), count__gt=0).update(count=F("count") - 1)

    def forget(self, caller: object) -> None:
        Tally.objects.filter(key=self._key(caller)).delete()

    def _key(self, caller: object) -> str:
        return digest(f"{self.code}:{caller}")


_QUARTER_HOUR = timedelta(minutes=15)

NEW_PLAYERS = Limit(
    "new_players",
    600,
    _("Too many new players from this address in an hour: the limit is %(most)s."),
)
NEW_COURSES = Limit("new_courses", 60, _("Too many new courses in an hour: the limit is %(most)s."))
# Enough for sixty people on one network to make a course each every three minutes.
NEW_COURSES_AT_ADDRESS = replace(NEW_COURSES, code="new_courses_at_address", most=1200)
NEW_CLUBS = Limit("new_clubs", 10, _("Too many new clubs in an hour: the limit is %(most)s."))
NEW_EVENTS = Limit("new_events", 300, _("Too many new events in an hour: the limit is %(most)s."))
NEW_ROUNDS = Limit("new_rounds", 200, _("Too many new rounds in an hour: the limit is %(most)s."))
NEW_SECRETS = Limit(
    "new_secrets", 60, _("Too many new tokens and sign-in links in an hour: the limit is %(most)s.")
)
GUESSES_AT_ACCOUNT = Limit(
    "guesses_at_account",
    10,
    _("Too many failed attempts on this account: the limit is %(most)s."),
    _QUARTER_HOUR,
)
GUESSES_FROM_ADDRESS = Limit(
    "guesses_from_address",
    300,
    _("Too many failed attempts from this address: the limit is %(most)s."),
    _QUARTER_HOUR,
)
RESET_MAILS = Limit(
    "reset_mails",
    3,
    _("Too many reset e-mails for this account in an hour: the limit is %(most)s."),
)
