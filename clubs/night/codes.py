"""The code on the big screen: a join link to one event, which works for one evening."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from clubs.models import Event, Events
from common.codes import derived_secret
from common.prepared import Prepared

# It is the event's code and as many secret letters, so it looks like any other join link.
_HALF = 12
# So that an evening can run past midnight.
_MORNING = timedelta(hours=6)


def code_for(event: Event) -> str | None:
    """It follows from the club's join link, so renewing or switching off that one ends it too."""
    club, competition = event.club, event.competition
    if not club.invite or competition.closed or competition.cancelled:
        return None
    evening = (timezone.localtime(timezone=club.zone) - _MORNING).date()
    secret = derived_secret(settings.SECRET_KEY, f"door {club.invite} {event.code} {evening}")
    return event.code + secret[:_HALF]


def named_by(code: str) -> Event | None:
    """Whether or not the code still works."""
    return _event.first(code[:_HALF]) if code.isprintable() else None


@Prepared
def _event(code: str) -> Events:
    return Event.objects.select_related("club", "competition").filter(competition__code=code)


def opens(code: str) -> Event | None:
    event = named_by(code)
    right = event and code_for(event)
    return event if right and constant_time_compare(code, right) else None
