"""A championship's leaderboard."""

from clubs.championships.competitors import over
from clubs.events.competitors import decided_net
from clubs.events.standings import NET, Standings, rank, read_scoring, stored_places
from clubs.models import Championship


def standings(championship: Championship, scoring: str | None = None) -> Standings:
    """`scoring` picks the gross or the net board; without it, the one that decides the result."""
    if championship.ended is None or read_scoring(scoring) not in (None, championship.scoring):
        return work_out(championship, read_scoring(scoring))
    result, kept = work_out(championship, championship.scoring), championship.placings.all()
    placings = {placing.member_id: placing for placing in kept}
    places = stored_places([(each, placings[each.entry.counts_for_id]) for each in result.field])
    return Standings(
        championship, result.current, result.net, True, result.field, places, result.round_count
    )


def work_out(championship: Championship, scoring: str | None) -> Standings:
    every = list(championship.events.rounds()) or list(championship.events.in_order()[:1])
    rounds = [event for event in every if not event.competition.upcoming] or every[:1]
    everyone, current = over(championship, rounds), rounds[-1]
    net = scoring == NET if scoring else decided_net(current, everyone)
    final = all(event.competition.closed or event.competition.cancelled for event in every)
    places = rank(current, everyone, net)
    return Standings(championship, current, net, final, everyone, places, len(every))
