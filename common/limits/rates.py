"""How often one caller may do each costly thing. docs/limits.md lists the same figures."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from common.codes import digest
from common.errors import OverLimit
from common.models import Tally


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    window: timedelta = timedelta(hours=1)

    def spend(self, caller: object, amount: int = 1) -> None:
        """Count a use, or raise OverLimit."""
        if not settings.RATE_LIMITS:
            return
        now = timezone.now()
        with transaction.atomic():
            Tally.objects.filter(expires__lte=now).delete()
            tally, _ = Tally.objects.get_or_create(
                key=self._key(caller), defaults={"expires": now + self.window}
            )
            row = Tally.objects.filter(key=tally.key)
            counted = row.filter(count__lte=self.most - amount).update(count=F("count") + amount)
            # The row is gone if its window ended just now and another caller swept it away.
            if counted or not row.exists():
                return
        minutes = math.ceil((tally.expires - now).total_seconds() / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        raise OverLimit(f"Too many {self.what}: the limit is {self.most}. Try again in {wait}.")

    def refund(self, caller: object) -> None:
        """Attempts are counted before they are judged, so that parallel guesses cannot slip by."""
        Tally.objects.filter(key=self._key(caller), count__gt=0).update(count=F("count") - 1)

    def _key(self, caller: object) -> str:
        return digest(f"{self.what}:{caller}")


_QUARTER_HOUR = timedelta(minutes=15)

NEW_PLAYERS = Limit("new players from this address in an hour", 600)
NEW_COURSES = Limit("new courses in an hour", 60)
NEW_CLUBS = Limit("new clubs in an hour", 10)
NEW_EVENTS = Limit("new events in an hour", 300)
NEW_ROUNDS = Limit("new rounds in an hour", 200)
NEW_SECRETS = Limit("new tokens and sign-in links in an hour", 60)
GUESSES_AT_ACCOUNT = Limit("failed attempts on this account", 10, _QUARTER_HOUR)
GUESSES_FROM_ADDRESS = Limit("failed attempts from this address", 300, _QUARTER_HOUR)
RESET_MAILS = Limit("reset e-mails for this account in an hour", 3)
