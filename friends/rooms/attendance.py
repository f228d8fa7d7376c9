"""Who belongs in a room and how their rounds stand, as the database has it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db.models import QuerySet

from common.prepared import Prepared
from courses.cards import number_namesakes
from courses.models import Competition, Scorecard, Scorecards
from friends.groups.tables import numbers_among_mates
from play.progress import State
from play.seat import Seat
from players.models import Player

MOST_LISTED = 50


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a round has got. `score` is that of the hole in play. It holds no card."""

    seq: int
    hole: int
    score: int
    over: bool
    scores: list[int]

    @classmethod
    def of(cls, state: State) -> Self:
        scores = list(state["scores"])
        return cls(state["seq"], state["hole"], state["score"], state["over"], scores)


@dataclass(frozen=True, slots=True)
class Entry:
    """Someone who has yet to tee off has no card."""

    name: str
    namesake: int
    watchable: bool
    card: int | None = None
    status: str | None = None

    def shown(self, player_id: int) -> dict[str, int | str]:
        number = {"namesake": self.namesake} if self.namesake > 1 else {}
        return {"id": player_id, "name": self.name, **number}


@dataclass(frozen=True, slots=True)
class Attendance:
    entries: dict[int, Entry]  # by player
    rounds: dict[int, Progress]  # by card
    # On the daily course, the only players whom the viewer sees.
    circle: set[int] | None
    opens: datetime | None
    holes: int


def read(
    competition_id: int,
    viewer: int | None,
    present: Collection[int],
    known: Mapping[int, Progress],
) -> Attendance:
    """Those who are present come first, then the latest to start. `known` saves replays."""
    if (competition := _competition.first(competition_id)) is None:
        raise Competition.DoesNotExist
    circle, numbers = None, {}
    if competition.policy.group_mates_only:
        numbers = numbers_among_mates(viewer) if viewer else {}
        circle = set(numbers)
        present = circle.intersection(present)
    here = sorted(present)[:MOST_LISTED]
    latest = _latest(competition_id) if circle is None else _latest_of(competition_id, list(circle))
    if len(latest) == MOST_LISTED:
        latest += _latest_of(competition_id, here)
    cards = {card.player_id: card for card in latest}
    arrivals = _active([player for player in here if player not in cards])
    if arrivals and not numbers:
        numbers = number_namesakes(competition, {each.pk: each.name for each in arrivals})
    entries = {each.pk: Entry(each.name, numbers[each.pk], each.watchable) for each in arrivals}
    rounds = {}
    for player, card in sorted(cards.items(), key=lambda pair: pair[0] not in here):
        if player and card.player and not card.hidden and len(entries) < MOST_LISTED:
            card.competition = competition
            number = numbers.get(player, card.namesake)
            entries[player] = Entry(card.name, number, card.player.watchable, card.pk, card.status)
            rounds[card.pk] = _progress(card, player, known.get(card.pk))
    return Attendance(entries, rounds, circle, competition.opens, competition.holes)


def _progress(card: Scorecard, player: int, known: Progress | None) -> Progress:
    if known and known.seq >= len(card.log):
        return known
    if card.finished:
        return Progress(len(card.log), len(card.scores), card.scores[-1], True, card.scores)
    return Progress.of(Seat(card, player).state())


def _ranked(competition_id: int) -> Scorecards:
    cards = Scorecard.objects.filter(
        competition=competition_id, ranked=True, player__is_active=True
    )
    return cards.select_related("player").order_by("-id")


@Prepared
def _latest(competition_id: int) -> Scorecards:
    return _ranked(competition_id)[:MOST_LISTED]


@Prepared
def _latest_of(competition_id: int, players: list[int]) -> Scorecards:
    return _ranked(competition_id).filter(player__in=players)[:MOST_LISTED]


@Prepared
def _competition(competition_id: int) -> QuerySet[Competition]:
    return Competition.objects.select_related("course").filter(pk=competition_id)


@Prepared
def _active(players: list[int]) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=players, is_active=True)
