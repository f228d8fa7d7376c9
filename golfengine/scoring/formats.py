"""Stroke play and Stableford, gross or net, over one round or several."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from golfengine.scoring.handicaps import strokes
from golfengine.scoring.par import HOLE_PAR, HOLES, points, to_par
from golfengine.scoring.ranking import COUNTBACK, Key, Place, countback_key, rank

T = TypeVar("T")


class Format(StrEnum):
    STROKE = "stroke"
    STABLEFORD = "stableford"


@dataclass(frozen=True, slots=True)
class Card:
    """The finished holes of one round. Gross play is play off a handicap of 0."""

    scores: Sequence[int]
    handicap: int = 0

    @property
    def net_scores(self) -> list[int]:
        return [s - given for s, given in zip(self.scores, strokes(self.handicap), strict=False)]

    @property
    def points(self) -> list[int]:
        return [points(score) for score in self.net_scores]


def standings(cards: Mapping[T, Sequence[Card]], format_: Format) -> list[Place[T]]:
    """Rank players who each have the same number of finished cards, in the order played."""

    def key(player: T) -> Key:
        rounds = [_round_key(card, format_) for card in cards[player]]
        return (sum(round_[0] for round_ in rounds), *rounds[-1])

    return rank(cards, key, steps=("last round", *COUNTBACK))


def pace(cards: Sequence[Card], format_: Format) -> int:
    """How far the holes finished are from par play, lower being better."""
    if format_ is Format.STABLEFORD:
        return sum(points(HOLE_PAR) - earned for card in cards for earned in card.points)
    return sum(to_par(card.net_scores) for card in cards)


def make_the_cut(cards: Mapping[T, Sequence[Card]], format_: Format, size: int) -> set[T]:
    """The best `size` players, and everyone level with the last of them. No countback."""
    places = rank(cards, lambda player: (pace(cards[player], format_),), steps=())
    return {place.entry for place in places if place.position <= size}


def _round_key(card: Card, format_: Format) -> Key:
    if format_ is Format.STABLEFORD:
        return countback_key([-earned for earned in card.points])
    # Each stretch of holes takes off its exact share of the handicap, wherever the strokes fall.
    stretches = zip(countback_key(card.scores), (HOLES, *COUNTBACK.values()), strict=True)
    return tuple(gross - Fraction(card.handicap * holes, HOLES) for gross, holes in stretches)
