"""What every format shares. A side is a player or a team, with a card for each round."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import sub
from typing import Literal, TypeVar

from golfengine.scoring.handicaps import strokes
from golfengine.scoring.ranking import COUNTBACK, Key, Place, countback_key, rank

Side = TypeVar("Side")


@dataclass(frozen=True, slots=True)
class Card:
    """The finished holes of one round. Gross play is play off a handicap of 0."""

    scores: Sequence[int]
    handicap: int = 0

    @property
    def net_scores(self) -> Sequence[int]:
        if not self.handicap:
            return self.scores
        return list(map(sub, self.scores, strokes(self.handicap)))


@dataclass(frozen=True, slots=True)
class Column:
    """`key` names a figure of a row, or a list of them to `index`. `kind` says how to write it."""

    key: str
    label: str
    kind: Literal["number", "par", "handicap", "hole", "text"] = "number"
    index: int | None = None


class Format(ABC):
    """A way to decide an event. `phrase` gives a result in a chat, in the singular and plural.

    `shorthand` names the term that a board's key explains first. A team leads with `team_columns`.
    A format with a `forecast` shows it in its `in_play` columns, and explains it in `in_play_key`.
    """

    code: str
    title: str
    summary: str
    phrase: tuple[str, str]
    team_columns: tuple[Column, ...]
    shorthand = "to_par"
    in_play: tuple[Column, ...] = ()
    in_play_key = ""

    @abstractmethod
    def against_par(self, card: Card) -> list[int]:
        """What each hole is worth beside par play, lower being better."""

    @abstractmethod
    def round_figure(self, card: Card) -> int:
        """What a board of several rounds shows for this one."""

    @abstractmethod
    def columns(self, net: bool) -> tuple[Column, Column]:
        """The figure that leads on a board, and the one beside it."""

    def figures(self, cards: Sequence[Card]) -> dict[str, int]:
        """The values of any columns beyond the totals that every board has."""
        return {}

    def forecast(self, cards: Sequence[Card], rounds: int) -> int | None:
        """The lead figure after par play from here, if it cannot be compared as it stands."""
        return None

    def round_key(self, card: Card) -> Key:
        return countback_key(self.against_par(card))

    def rank(self, sides: Mapping[Side, Sequence[Card]]) -> list[Place[Side]]:
        """Sides that each have the same number of finished cards, in the order played."""

        def key(side: Side) -> Key:
            rounds = [self.round_key(card) for card in sides[side]]
            return (sum(round_[0] for round_ in rounds), *rounds[-1])

        return rank(sides, key, steps=("last round", *COUNTBACK))

    def pace(self, cards: Sequence[Card]) -> int:
        """How far the holes finished are from par play, lower being better."""
        return sum(sum(self.against_par(card)) for card in cards)

    def make_the_cut(self, sides: Mapping[Side, Sequence[Card]], size: int) -> set[Side]:
        """The best `size` sides, and all who are level with the last of them. No countback."""
        places = rank(sides, lambda side: (self.pace(sides[side]),), steps=())
        return {place.entry for place in places if place.position <= size}
