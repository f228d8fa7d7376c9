"""A season's order of merit, from its events' stored results."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from clubs.models import Entry, Event, Season
from common.text import shown_name
from golfengine.scoring import merit
from golfengine.scoring.formats.divisions import places_within
from golfengine.scoring.ranking import Place


@dataclass(frozen=True)
class Division:
    """`awards` are each week's points, by member."""

    number: int
    awards: list[dict[int, merit.Points]]
    best: int | None

    @cached_property
    def places(self) -> list[Place[merit.Season[int]]]:
        return merit.order_of_merit(self.awards, self.best)


@dataclass(frozen=True)
class MeritTable:
    """`weeks` are the events that count. A season that is not split has one division."""

    events: list[Event]
    weeks: list[Event]
    divisions: list[Division]
    stored_names: dict[int, str]

    def name(self, member: int) -> str:
        return shown_name(self.stored_names[member])


def table(season: Season) -> MeritTable:
    events = list(season.events.in_order())
    weeks = [event for event in events if counts(event, season)]
    results = _positions(weeks)
    names = names_in(season)
    divisions = [
        Division(
            number,
            [_award(results[week.pk], members, season, week) for week in weeks],
            season.best,
        )
        for number, members in members_by_division(season, names).items()
    ]
    return MeritTable(events, weeks, divisions, names)


def counts(event: Event, season: Season) -> bool:
    """An event that closes after its season was ended stays out of it."""
    competition = event.competition
    in_time = season.ended is None or (competition.closes or season.ended) <= season.ended
    return event.result_stored and in_time and not competition.cancelled


def names_in(season: Season) -> dict[int, str]:
    """An ended season keeps the names that it ended with."""
    names = dict(season.club.members.values_list("pk", "name"))
    return names | dict(season.placings.values_list("member", "name"))


def members_by_division(season: Season, members: dict[int, str]) -> dict[int, set[int]]:
    places = dict(season.division_places.values_list("member", "division"))
    divisions: dict[int, set[int]] = {n: set() for n in range(1, season.divisions + 1)}
    for member in members:
        divisions[places.get(member, season.divisions)].add(member)
    return divisions


def _positions(weeks: list[Event]) -> defaultdict[int, list[tuple[int, int | None]]]:
    """Each event's members and their positions, in the order that they started."""
    results = defaultdict(list)
    entries = Entry.objects.with_card().filter(event__in=weeks).order_by("card")
    for event, member, position in entries.values_list("event", "counts_for", "position"):
        results[event].append((member, position))
    return results


def _award(
    results: list[tuple[int, int | None]], division: Container[int], season: Season, week: Event
) -> dict[int, merit.Points]:
    # By card, since two merged members may both have a position. Only the first started scores.
    places = [(card, position) for card, (_, position) in enumerate(results) if position]
    if season.divisions > 1:
        own = {card for card, _ in places if results[card][0] in division}
        places = [(place.entry, place.position) for place in places_within(dict(places), own)]
    earned = merit.award(places, season.points, weight=2 if week.double else 1)
    firsts = {results[card][0]: card for card in reversed(range(len(results)))}
    return {results[c][0]: points for c, points in earned.items() if firsts[results[c][0]] == c}
