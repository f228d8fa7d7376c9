"""An event's result, stored when it settles and read from there ever after."""

from collections.abc import Iterator

from clubs.events import competitors, field
from clubs.events.standings import GROSS, NET, rank
from clubs.models import Entry, Event, Team

_FIELDS = ["entrant", "name", "status", "note", "hole_scores", "total"]
_FIELDS += ["position", "tied", "countback"]


def settle(event: Event) -> None:
    """Call once its cards have ended."""
    if event.scoring:
        # From a release that stored no results: its field and its scoring stay as published.
        store(event, net=event.scoring == NET)
        return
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
    store(event)


def store(event: Event, net: bool | None = None) -> None:
    if net is None:
        net = competitors.decided_net(event, competitors.from_cards(event))
    Entry.objects.bulk_create(
        _from_cards(event, net), update_conflicts=True, unique_fields=["id"], update_fields=_FIELDS
    )
    event.result_stored, event.scoring = True, NET if net else GROSS
    event.save(update_fields=["result_stored", "scoring"])


def faults(event: Event) -> Iterator[str]:
    """Where the stored result is not what the cards give."""
    stored = event.entries.in_bulk()
    for entry in _from_cards(event, event.scoring == NET):
        for name in _FIELDS:
            if (kept := getattr(stored[entry.pk], name)) != (right := getattr(entry, name)):
                yield f"entry {entry.pk} has {name} {kept!r}, but the cards give {right!r}."


def _from_cards(event: Event, net: bool) -> list[Entry]:
    """Every entry with its result filled in, unsaved."""
    everyone = competitors.from_cards(event)
    places = {place.entry: place for place in rank(event, everyone, net)}
    for each in everyone:
        entry, place = each.entry, places.get(each)
        scores = each.scores[0] if each.scores else []
        entry.entrant, entry.name = each.entrant, each.name
        entry.status, entry.note = each.status, each.note
        entry.hole_scores, entry.total = " ".join(map(str, scores)), sum(scores)
        entry.position = place.position if place else None
        entry.tied, entry.countback = (place.tied, place.countback or "") if place else (False, "")
    return [each.entry for each in everyone]
