"""A club's events, and a member's own matches, for a calendar app."""

from collections.abc import Callable
from datetime import date

import icalendar
from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.models import Event, Match, Member
from common import wording
from common.text import for_other_programs, isolate

_MOST_EVENTS = 500


class _Text(icalendar.vText):
    def to_ical(self) -> bytes:
        # The library would take a backslash and an N for a line break.
        parts = for_other_programs(str(self)).split("\\")
        return b"\\\\".join(icalendar.vText(part).to_ical() for part in parts)


def feed(member: Member, absolute: Callable[[str], str]) -> bytes:
    club = member.club
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Par 45//Club events//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _Text(club.name))
    # A calendar must hold something, even before the club's first event.
    utc = icalendar.Timezone.from_tzid(
        "UTC", first_date=date(1970, 1, 1), last_date=date(1970, 1, 2)
    )
    calendar.add_component(utc)
    opponents = _opponents(member)
    events = club.events.filter(Q(knockout=None) | Q(pk__in=opponents))
    events = events.select_related("competition__course").order_by("-competition__opens")
    for event in events[:_MOST_EVENTS]:
        summary = event.name
        if opponent := opponents.get(event.pk):
            names = {"event": isolate(event.name), "opponent": isolate(opponent)}
            summary = _("%(event)s: your match against %(opponent)s") % names
        calendar.add_component(_item(event, summary, absolute))
    return bytes(calendar.to_ical())


def _opponents(member: Member) -> dict[int, str | None]:
    """By event, for each knockout round that the member has reached."""
    matches = Match.objects.filter(Q(first__member=member) | Q(second__member=member))
    opponents = {}
    for match in matches.exclude(result="bye").select_related("first__member", "second__member"):
        others = (s for s in (match.first, match.second) if s and s.member_id != member.pk)
        opponents[match.event_id] = next(map(str, others), None)
    return opponents


def _item(event: Event, summary: str, absolute: Callable[[str], str]) -> icalendar.Event:
    competition = event.competition
    about = {"club": isolate(event.club.name), "rules": wording.title(competition.course.rules)}
    item = icalendar.Event()
    item.add("uid", f"{competition.code}@par45")
    item.add("dtstamp", event.revised)
    item.add("sequence", event.revision)
    item.add("dtstart", competition.opens)
    item.add("dtend", competition.closes)
    item.add("summary", _Text(summary))
    item.add("description", _Text(_("%(club)s: nine holes. Rules: %(rules)s.") % about))
    item.add("url", absolute(event.get_absolute_url()))
    item.add("status", "CANCELLED" if competition.cancelled else "CONFIRMED")
    # A week-long window should not mark its members as busy all week.
    item.add("transp", "TRANSPARENT")
    return item
