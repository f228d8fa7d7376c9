"""An event's result, stored at its close and read from there ever after."""

from collections.abc import Iterator
from operator import attrgetter

from clubs.boards import tab, tabs
from clubs.boards.standings import Standings
from clubs.events import competitors, field
from clubs.events.competitors import GROSS, NET, Competitor
from clubs.models import Championship, Entry, Event, Season, Team

_FROM_CARD = ["entrant", "name", "status", "note", "hole_scores", "total"]
_RESULT = [*_FROM_CARD, "division", "position"]
_result = attrgetter(*_RESULT)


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
    stored = [_result(each.entry) for each in everyone]
    entries = [_from_card(each) for each in everyone]
    if season:
        event.points, event.divisions = season.points, season.divisions
        places = season.division_of()
        for entry in entries:
            entry.division = places[entry.counts_for_id]
    event.result_stored = True
    event.scoring = NET if competitors.decided_net(event, everyone) else GROSS
    event.save(update_fields=["result_stored", "scoring", "points", "divisions"])
    rankings = tabs.of_field(Standings(event, event, everyone, final=True))
    tab.store(event, rankings)
    positions = rankings[0].positions()
    for entry in entries:
        entry.position = positions.get(entry.pk)
    changed = [entry for entry, was in zip(entries, stored, strict=True) if _result(entry) != was]
    Entry.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=_RESULT
    )


def faults(contest: Event | Championship | Season) -> Iterator[str]:
    """Where what is stored is not what the cards give, scored as it was at the time."""
    rankings = tabs.rankings(contest)
    if isinstance(contest, Event):
        stored = contest.entries.in_bulk()
        positions = rankings[0].positions()
        for entry in map(_from_card, competitors.from_cards(contest)):
            entry.position = positions.get(entry.pk)
            for name in [*_FROM_CARD, "position"]:
                if (kept := getattr(stored[entry.pk], name)) != (right := getattr(entry, name)):
                    yield f"entry {entry.pk} has {name} {kept!r}, but the cards give {right!r}."
    for each in rankings:
        if each.result.pk is None:
            yield f"its board {each.code} is not stored."
        elif each.result.lines != each.work_out(each.result):
            yield f"its board {each.code} is not what the cards give."


def _from_card(each: Competitor) -> Entry:
    """Its entry with the card's part filled in, unsaved."""
    entry, scores = each.entry, each.scores[0] if each.scores else []
    entry.entrant, entry.name = each.entrant, each.name
    entry.status, entry.note = each.status, each.note
    entry.hole_scores, entry.total = " ".join(map(str, scores)), sum(scores)
    return entry
