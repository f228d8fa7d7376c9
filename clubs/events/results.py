"""An event's result, stored at its close and read from there ever after."""

from collections.abc import Iterator, Mapping

from clubs.boards import tab, tabs
from clubs.boards.standings import Standings
from clubs.events import competitors, field
from clubs.events.competitors import GROSS, NET, Competitor, EntryRow
from clubs.models import Championship, Entry, Event, Season, Team

_RESULT = ["entrant", "name", "status", "note", "hole_scores", "total", "division", "position"]


def settle(event: Event) -> None:
    """Call once its cards have ended."""
    teams = dict(Team.objects.filter(event=event).values_list("players", "pk"))
    Entry.objects.bulk_create(
        Entry(
            event=event,
            member=member,
            counts_for=member,
            team_id=teams.get(member.pk),
            entrant=member.entrant,
            name=member.name,
        )
        for member in field.yet_to_play(event)
    )
    store(event, event.season)


def store(event: Event, season: Season | None = None) -> None:
    """It takes a `season`'s points and divisions as they are now, and otherwise keeps its own."""
    everyone = competitors.from_cards(event)
    stored = [each.entry for each in everyone]
    if season:
        event.points, event.divisions = season.points, season.divisions
        places = season.division_of()
        for each in everyone:
            each.entry = each.entry._replace(division=places[each.entry.counts_for_id])
    event.result_stored = True
    event.scoring = NET if competitors.decided_net(event, everyone) else GROSS
    event.save(update_fields=["result_stored", "scoring", "points", "divisions"])
    rankings = tabs.of_field(Standings(event, event, everyone, final=True))
    tab.store(event, rankings)
    positions = rankings[0].positions()
    entries = zip((_from_card(each, positions) for each in everyone), stored, strict=True)
    changed = [Entry(**entry._asdict()) for entry, was in entries if entry != was]
    Entry.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=_RESULT
    )


def faults(contest: Event | Championship | Season) -> Iterator[str]:
    """Where what is stored is not what the cards give, scored as it was at the time."""
    rankings = tabs.rankings(contest)
    if isinstance(contest, Event):
        positions = rankings[0].positions()
        for competitor in competitors.from_cards(contest):
            entry = _from_card(competitor, positions)
            for name in _RESULT:
                if (kept := getattr(competitor.entry, name)) != (right := getattr(entry, name)):
                    yield f"entry {entry.pk} has {name} {kept!r}, but the cards give {right!r}."
    for each in rankings:
        if each.result.pk is None:
            yield f"its board {each.code} is not stored."
        elif each.result.lines != each.work_out(each.result):
            yield f"its board {each.code} is not what the cards give."


def _from_card(each: Competitor, positions: Mapping[int, int | None]) -> EntryRow:
    """Its entry with the card's part filled in."""
    scores = each.scores[0] if each.scores else []
    return each.entry._replace(
        entrant=each.entrant,
        name=each.name,
        status=each.status,
        note=each.note,
        hole_scores=" ".join(map(str, scores)),
        total=sum(scores),
        position=positions.get(each.entry.pk),
    )
