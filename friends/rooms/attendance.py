"""Who belongs in a room and how their rounds stand, as the database has it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from courses.cards import number_namesakes
from courses.models import Competition, Scorecard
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
    competition = Competition.objects.select_related("course").get(pk=competition_id)
    ranked = competition.cards.filter(ranked=True, player__is_active=True)
    ranked = ranked.select_related("player").order_by("-id")
    circle, numbers = None, {}
    if competition.policy.group_mates_only:
        numbers = numbers_among_mates(viewer) if viewer else {}
        circle = set(numbers)
        ranked, present = ranked.filter(player__in=circle), circle.intersection(present)
    here = sorted(present)[:MOST_LISTED]
    cards = {card.player_id: card for card in ranked[:MOST_LISTED]}
    if len(cards) == MOST_LISTED:
        cards |= {card.player_id: card for card in ranked.filter(player__in=here)}
    arrivals = Player.objects.filter(pk__in=set(here) - set(cards), is_active=True)
    numbers = numbers or number_namesakes(competition, {each.pk: each.name for each in arrivals})
    entries = {each.pk: Entry(each.name, numbers[each.pk], each.watchable) for each in arrivals}
    rounds = {}
    for player, card in sorted(cards.items(), key=lambda pair: pair[0] not in here):
        if player and card.player and not card.hidden and len(entries) < MOST_LISTED:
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
