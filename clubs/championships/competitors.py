"""A championship's field: each member's rounds joined up, through the cut."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from clubs.events.competitors import MISSED_CUT, NOT_STARTED, Competitor, first_attempts, of_event
from clubs.models import Championship, Event
from courses.models import Status


def over(
    championship: Championship, rounds: Sequence[Event], wanted: Collection[int] | None = None
) -> list[Competitor]:
    """One for each member, over the first few `rounds` that were not cancelled."""
    everyone: list[Competitor] = []
    cut_follows = cut_round(championship) if championship.cut_made else None
    for index, event in enumerate(rounds):
        played = first_attempts(of_event(event, wanted))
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


def still_in(
    championship: Championship, event: Event, wanted: Collection[int] | None = None
) -> set[int] | None:
    """The members, at least among those `wanted`, who may play this round, or None if all may."""
    earlier = list(championship.events.rounds().filter(round_number__lt=event.round_number))
    if not earlier:
        return None
    so_far = over(championship, earlier, wanted)
    return {each.entry.counts_for_id for each in so_far if each.complete}


def cut_round(championship: Championship) -> Event | None:
    """If the round named is cancelled, the cut follows the one before."""
    return championship.events.rounds().filter(round_number__lte=championship.cut_after or 0).last()


def _extend(so_far: Competitor, latest: Competitor | None, event: Event) -> Competitor:
    if not so_far.complete:
        return so_far
    if latest is None or latest.status == NOT_STARTED:
        if event.competition.closed:
            return replace(so_far, status=Status.NO_RETURN.value, missed_round=event.round_number)
        return replace(so_far, status=Status.PLAYING.value)
    scores, handicaps = so_far.scores + latest.scores, so_far.handicaps + latest.handicaps
    return replace(latest, scores=scores, handicaps=handicaps)
