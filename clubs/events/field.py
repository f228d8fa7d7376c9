"""Who may play an event."""

from clubs.championships.competitors import still_in
from clubs.knockouts.advancing import drawn_for
from clubs.models import Event, Member


def yet_to_play(event: Event) -> list[Member]:
    if event.competition.cancelled:
        return []
    members = event.club.active_members.filter(joined__lt=event.competition.closes)
    waiting = members.exclude(entries__event=event)
    if event.knockout_id:
        waiting = waiting.filter(pk__in=drawn_for(event))
    elif event.championship and (survivors := still_in(event.championship, event)) is not None:
        waiting = waiting.filter(pk__in=survivors)
    return list(waiting)


def latecomers(event: Event) -> list[Member]:
    """Those who need an organiser's approval, since a second identity could scout the stock."""
    competition = event.competition
    if event.walk_ins or event.knockout_id or competition.opens is None:
        return []
    # An event made with its window already open was unknown to everyone until then.
    opened = max(competition.opens, competition.created)
    admitted = set(event.admitted.values_list("pk", flat=True))
    return [m for m in yet_to_play(event) if m.joined > opened and m.pk not in admitted]
