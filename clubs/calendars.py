"""A club's events for a calendar app."""

from collections.abc import Callable

import icalendar
from django.utils import timezone

from clubs.models import Club


def feed(club: Club, absolute: Callable[[str], str]) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Par 45//Club events//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", icalendar.vText(club.name))
    events = club.events.select_related("competition__course").order_by("-competition__opens")
    for event in events[:500]:
        competition = event.competition
        item = icalendar.Event()
        item.add("uid", f"{competition.code}@par45")
        item.add("dtstamp", timezone.now())
        item.add("dtstart", competition.opens)
        item.add("dtend", competition.closes)
        item.add("summary", competition.name)
        item.add("description", f"{club.name}: nine holes under {competition.course.rules} rules.")
        item.add("url", absolute(event.get_absolute_url()))
        item.add("status", "CANCELLED" if competition.cancelled else "CONFIRMED")
        # A week-long window should not mark its members as busy all week.
        item.add("transp", "TRANSPARENT")
        calendar.add_component(item)
    return bytes(calendar.to_ical())
