"""Who may play an event."""

from clubs.events import lines
from clubs.models import Event, Member


def yet_to_play(event: Event) -> list[Member]:
    if event.competition.cancelled:
        return []
    members = event.club.active_members.filter(joined__lt=event.competition.closes)
    waiting = members.exclude(entries__event=event)
    if (survivors := qualified(event)) is not None:
        waiting = waiting.filter(pk__in=survivors)
    return list(waiting)


def latecomers(event: Event) -> list[Member]:
    """Those who need an organiser's approval, since a second identity could scout the stock."""
    competition = event.competition
    if event.walk_ins or competition.opens is None:
        return []
    # An event made with its window already open was unknown to everyone until then.
    opened = max(competition.opens, competition.created)
    admitted = set(event.admitted.values_list("pk", flat=True))
    return [m for m in yet_to_play(event) if m.joined > opened and m.pk not in admitted]


def qualified(event: Event) -> set[int] | None:
    """The members still in a championship when this round starts, or None if all may enter."""
    if event.championship is None or event.round_number is None:
        return None
    earlier = [
        e for e in lines.rounds_of(event.championship) if (e.round_number or 0) < event.round_number
    ]
    if not earlier:
        return None
    net = lines.is_net(earlier, None)
    return {
        line.counts_for
        for line in lines.for_rounds(event.championship, earlier, net)
        if line.complete
    }
