"""Giving a season's closed events its present points and divisions, and nothing else."""

from django.db.models import Q

from clubs.boards import tab
from clubs.boards.standings import Standings
from clubs.events import competitors
from clubs.formats import divisions
from clubs.formats.merit import with_points
from clubs.models import Entry, Event, Season, StoredBoard
from courses import changes

_A_DIVISION = Q(code__startswith="division-")


def bring_up_to_date(season: Season) -> None:
    past, places = season.events.with_result(), season.division_of()
    rows = Entry.objects.filter(event__in=past).values_list("event", "counts_for", "division")
    moved = {event for event, member, division in rows if places[member] != division}
    alike = past.filter(divisions=season.divisions, boards__code="division-1")
    moved.update(past.exclude(pk__in=alike).values_list("pk", flat=True))
    events = past.filter(Q(pk__in=moved) | ~Q(points=season.points)).in_order().in_bulk()
    for event in events.values():
        event.points, event.divisions = season.points, season.divisions
    past.filter(pk__in=events).update(points=season.points, divisions=season.divisions)
    earning = Q(code="teams") | (_A_DIVISION & ~Q(event__in=moved))
    boards = list(StoredBoard.objects.filter(earning, event__in=events))
    for board in boards:
        board.lines = with_points(events[board.event_id], board.lines)
    StoredBoard.objects.bulk_update(boards, ["lines"])
    if moved:
        _divide([event for event in events.values() if event.pk in moved], season, places)
    changes.announce(*(event.competition_id for event in events.values()))


def _divide(events: list[Event], season: Season, places: dict[int, int]) -> None:
    entries = Entry.objects.filter(event__in=events)
    # By now `places` has everyone who was in these events.
    for number in range(1, season.divisions + 1):
        members = [member for member, division in places.items() if division == number]
        entries.filter(counts_for__in=members).exclude(division=number).update(division=number)
    fields = competitors.of_events(events)
    old = StoredBoard.objects.filter(_A_DIVISION, event__in=events)
    # Each keeps the format that it was first scored in.
    formats = {
        (event, code): kept for event, code, kept in old.values_list("event", "code", "format")
    }
    old.delete()
    boards = []
    for event in events:
        for division in divisions.of_event(Standings(event, event, fields[event.pk], final=True)):
            boards.append(board := division.afresh(formats.get((event.pk, division.code))))
            board.event = event
    tab.save(boards)
