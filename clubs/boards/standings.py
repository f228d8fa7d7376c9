"""The field of an event or a championship, which all its boards are made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from clubs.championships.competitors import over
from clubs.events import competitors
from clubs.events.competitors import NET, Competitor
from clubs.models import Championship, Event, StoredBoard
from courses.board import Board, state_of
from golfengine.scoring.sides import Card


@dataclass(frozen=True)
class Standings:
    """`current` is the event itself, or the championship's latest round to have opened."""

    contest: Event | Championship
    current: Event
    field: Sequence[Competitor]
    final: bool
    round_count: int | None = None

    @property
    def net(self) -> bool:
        """Whether the net board decides it."""
        if self.contest.result_stored:
            return self.contest.scoring == NET
        return competitors.decided_net(self.current, self.field)

    def person(self, each: Competitor) -> int:
        """Whose badge they show."""
        if each.entry.entrant is None:
            return each.entrant
        return self.contest.club.people.get(each.entry.member_id, each.entrant)

    def scoring(self, net: bool | None = None) -> StoredBoard:
        """A side game follows the event, which until anyone starts is as its terms say."""
        if net is None:
            net = self.net if self.field else self.current.net
        return StoredBoard(format=self.current.format, net=net)

    def finished_cards(self, net: bool) -> dict[Competitor, Card]:
        """For an event's side games, in which someone with no handicap plays off scratch."""
        if self.current.competition.cancelled:
            return {}
        return {each: each.cards(net)[0] for each in self.field if each.complete}

    def board(self, **parts: Any) -> Board:
        state = state_of(self.current.competition)
        state = "live" if state == "final" and not self.final else state
        return Board(name=self.contest.name, state=state, **parts)


def standings(contest: Event | Championship) -> Standings:
    if isinstance(contest, Event):
        everyone = competitors.of_event(contest)
        return Standings(contest, contest, everyone, contest.competition.closed)
    every = list(contest.events.rounds()) or list(contest.events.in_order()[:1])
    rounds = [event for event in every if not event.competition.upcoming] or every[:1]
    final = all(event.competition.closed or event.competition.cancelled for event in every)
    return Standings(contest, rounds[-1], over(contest, rounds), final, len(every))
