"""A championship's field: each member's rounds joined up, through the cut."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from clubs.events.competitors import MISSED_CUT, NOT_STARTED, Competitor, first_attempts, of_events
from clubs.models import Championship, Event
from courses.models import Status


def over(championship: Championship, rounds: Sequence[Event]) -> list[Competitor]:
    """One for each member, over the first few `rounds` that were not cancelled."""
    cut = cut_round(championship, championship.events.rounds()) if championship.cut_made else None
    return _joined(rounds, of_events(rounds), cut)


def still_in(events: Collection[Event], wanted: Collection[int] | None) -> dict[int, set[int]]:
    """For each of these rounds but a first, who may play it, at least among those `wanted`."""
    if not events:
        return {}
    every = Event.objects.filter(championship__in={event.championship_id for event in events})
    rounds = defaultdict(list)
    for each in every.rounds().select_related("championship"):
        rounds[each.championship_id].append(each)
    earlier = {
        event.pk: [it for it in rounds[event.championship_id] if _number(it) < _number(event)]
        for event in events
    }
    fields, found = of_events(set(chain(*earlier.values())), wanted), {}
    for event_id, before in earlier.items():
        if before and (run := before[0].championship):
            cut = cut_round(run, rounds[run.pk]) if run.cut_made else None
            so_far = _joined(before, fields, cut)
            found[event_id] = {each.entry.counts_for_id for each in so_far if each.complete}
    return found


def cut_round(championship: Championship, rounds: Iterable[Event]) -> Event | None:
    """Among all its `rounds`. If the one named is cancelled, the cut follows the one before."""
    so_far = [each for each in rounds if _number(each) <= (championship.cut_after or 0)]
    return so_far[-1] if so_far else None


def _number(event: Event) -> int:
    return event.round_number or 0


def _joined(
    rounds: Sequence[Event], fields: Mapping[int, list[Competitor]], cut_follows: Event | None
) -> list[Competitor]:
    everyone: list[Competitor] = []
    for index, event in enumerate(rounds):
        played = first_attempts(fields[event.pk])
        if index:
            everyone = [_extend(c, played.get(c.entry.counts_for_id), event) for c in everyone]
        else:
            everyone = list(played.values())
        if event == cut_follows:
            everyone = [
                replace(c, status=MISSED_CUT) if c.complete and not c.entry.made_cut else c
                for c in everyone
            ]
    return everyone


def _extend(so_far: Competitor, latest: Competitor | None, event: Event) -> Competitor:
    if not so_far.complete:
        return so_far
    if latest is None or latest.status == NOT_STARTED:
        if event.competition.closed:
            return replace(so_far, status=Status.NO_RETURN.value, missed_round=event.round_number)
        return replace(so_far, status=Status.PLAYING.value)
    scores, handicaps = so_far.scores + latest.scores, so_far.handicaps + latest.handicaps
    return replace(latest, scores=scores, handicaps=handicaps)
