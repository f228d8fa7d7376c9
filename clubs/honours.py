"""Who won what, from the stored results."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from clubs.models import Club, Contest, Entry, Event, Events, Placing
from clubs.models.members import entrant_of
from clubs.named import Named
from common.prepared import Prepared


@dataclass(frozen=True)
class Honour:
    """`division` is None unless the season was split."""

    won: Contest
    when: datetime | None
    names: list[Named]
    division: int | None = None


def of_runs(club: Club, kind: str) -> list[Honour]:
    """Of each "season", "championship" or "knockout", newest first."""
    placings = Placing.objects.winners().filter(**{f"{kind}__club": club})
    placings = placings.select_related(kind, "member__merged_into")
    names: defaultdict[tuple[Any, int], list[Named]] = defaultdict(list)
    for placing in placings.order_by(f"-{kind}__ended", f"-{kind}", "division", "id"):
        member = placing.member.merged_into or placing.member
        names[getattr(placing, kind), placing.division].append(Named(placing.name, member.entrant))
    return [
        Honour(run, run.ended, winners, division if getattr(run, "divisions", 1) > 1 else None)
        for (run, division), winners in names.items()
    ]


def won_events(club: Club) -> Events:
    """Those that are not a round of something else, newest first."""
    events = club.events.with_result().filter(championship=None, knockout=None)
    events = events.filter(pk__in=Entry.objects.winners().filter(event__club=club).values("event"))
    return events.select_related("competition").order_by("-competition__closes", "-id")


def of_events(events: Iterable[Event]) -> list[Honour]:
    """One each, with no names where nobody won. A knockout's round has no one winner."""
    events, names = list(events), defaultdict(list)
    for event, name, *whose in _winners([it.pk for it in events if not it.knockout_id]):
        names[event].append(Named(name, entrant_of(*whose)))
    return [Honour(event, event.competition.closes, names[event.pk]) for event in events]


@Prepared
def _winners(events: list[int]) -> QuerySet[Entry, Any]:
    winners = Entry.objects.winners().filter(event__in=events)
    return winners.values_list("event", "name", "member", "member__player")
