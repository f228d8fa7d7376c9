"""Who may play an event."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.db.models import Q, QuerySet

from clubs.championships.competitors import still_in
from clubs.knockouts.advancing import drawn_for
from clubs.models import Entry, Event, Member
from clubs.models.members import Members
from common.languages.alphabet import Alphabetical, alphabetical
from common.prepared import Prepared


def yet_to_play(event: Event) -> Members:
    waiting = _not_entered(event.club_id, event.pk, event.competition.closes)
    waiting = waiting.order_by(Alphabetical("name_key"))
    qualified = _qualified(event, None)
    return waiting if qualified is None else waiting.filter(pk__in=qualified)


def names_yet_to_play(event: Event) -> list[tuple[int, int | None, str]]:
    """Each one's id, their player's, and their name."""
    waiting = _names_not_entered(event.club_id, event.pk, event.competition.closes)
    waiting.sort(key=lambda each: alphabetical(each[3]))
    qualified = _qualified(event, [each[0] for each in waiting])
    return [each[:3] for each in waiting if qualified is None or each[0] in qualified]


def is_yet_to_play(event: Event, member: Member) -> bool:
    if not _has_not_entered(event.club_id, event.pk, event.competition.closes, member.pk):
        return False
    return (qualified := _qualified(event, [member.pk])) is None or member.pk in qualified


def _not_entered(club_id: int, event_id: int, closes: datetime | None) -> Members:
    members = Member.objects.active().filter(club=club_id, joined__lt=closes)
    entered = Entry.objects.filter(event=event_id).values("member")
    return members.exclude(pk__in=entered).order_by()


@Prepared
def _has_not_entered(
    club_id: int, event_id: int, closes: datetime | None, member_id: int
) -> QuerySet[Member, int]:
    return _not_entered(club_id, event_id, closes).filter(pk=member_id).values_list("pk", flat=True)


@Prepared
def _names_not_entered(
    club_id: int, event_id: int, closes: datetime | None
) -> QuerySet[Member, tuple[int, int | None, str, str]]:
    return _not_entered(club_id, event_id, closes).values_list("pk", "player", "name", "name_key")


def _qualified(event: Event, wanted: Collection[int] | None) -> Collection[int] | None:
    return qualified_for([event], wanted).get(event.pk)


def qualified_for(
    events: Collection[Event], wanted: Collection[int] | None
) -> dict[int, Collection[int]]:
    """By event, who may play it, at least among those `wanted`. One that all may is left out."""
    return {
        **drawn_for([event for event in events if event.knockout_id], wanted),
        **still_in([event for event in events if event.championship_id], wanted),
        **{event.pk: () for event in events if event.competition.cancelled},
    }


def awaited(event: Event) -> Members:
    """Those to ask to enter. Someone whose match is decided may still play, but need not."""
    members = yet_to_play(event)
    if not event.knockout_id:
        return members
    sides = event.matches.filter(result="").values
    return members.filter(Q(pk__in=sides("first__member")) | Q(pk__in=sides("second__member")))


def latecomers(event: Event) -> list[Member]:
    return [member for _event, member in latecomers_to([event])]


def latecomers_to(events: Sequence[Event]) -> list[tuple[Event, Member]]:
    """Those who need an organiser's approval, since a second identity could scout the stock."""
    # An event made with its window already open was unknown to everyone until then.
    opened = {
        event: max(opens, event.competition.created)
        for event in events
        if (opens := event.competition.opens) and not (event.walk_ins or event.knockout_id)
    }
    if not opened:
        return []
    newer = events[0].club.active_members.filter(joined__gt=min(opened.values()))
    if not newer:
        return []
    ids, tables = [member.pk for member in newer], (Entry, Event.admitted.through)
    theirs = (it.objects.filter(event__in=opened, member__in=ids) for it in tables)
    let_in = {pair for rows in theirs for pair in rows.values_list("event", "member")}
    qualified = qualified_for(opened, ids)
    return [
        (event, member)
        for event, since in opened.items()
        for member in newer
        if since < member.joined < (event.competition.closes or since)
        and (event.pk, member.pk) not in let_in
        and (event.pk not in qualified or member.pk in qualified[event.pk])
    ]
