"""Who may play an event."""

from django.db.models import Q

from clubs.championships.competitors import still_in
from clubs.knockouts.advancing import drawn_for
from clubs.models import Event, Member
from clubs.models.members import Members


def yet_to_play(event: Event) -> Members:
    members = event.club.active_members.filter(joined__lt=event.competition.closes)
    if event.competition.cancelled:
        return members.none()
    waiting = members.exclude(pk__in=event.entries.values("member"))
    if event.knockout_id:
        return waiting.filter(pk__in=drawn_for(event))
    if event.championship and (survivors := still_in(event.championship, event)) is not None:
        return waiting.filter(pk__in=survivors)
    return waiting


def is_yet_to_play(event: Event, member: Member) -> bool:
    return yet_to_play(event).filter(pk=member.pk).exists()


def awaited(event: Event) -> Members:
    """Those to ask to enter. Someone whose match is decided may still play, but need not."""
    members = yet_to_play(event)
    if not event.knockout_id:
        return members
    sides = event.matches.filter(result="").values
    return members.filter(Q(pk__in=sides("first__member")) | Q(pk__in=sides("second__member")))


def latecomers(event: Event) -> list[Member]:
    """Those who need an organiser's approval, since a second identity could scout the stock."""
    competition = event.competition
    if event.walk_ins or event.knockout_id or competition.opens is None:
        return []
    # An event made with its window already open was unknown to everyone until then.
    opened = max(competition.opens, competition.created)
    return list(yet_to_play(event).filter(joined__gt=opened).exclude(pk__in=event.admitted.all()))
