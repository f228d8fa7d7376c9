"""Divisions: parts of a field that each have positions of their own."""

from collections.abc import Container, Mapping, Sequence
from typing import TypeVar

from golfengine.scoring.ranking import Place, rank

T = TypeVar("T")


def split(best_first: Sequence[T], count: int) -> dict[T, int]:
    """Each player's division, from 1. Sizes differ by one at most."""
    return {player: 1 + at * count // len(best_first) for at, player in enumerate(best_first)}


def places_within(positions: Mapping[T, int], division: Container[T]) -> list[Place[T]]:
    """The whole field's order, closed up. Those who were tied still are."""
    return rank((p for p in positions if p in division), lambda p: (positions[p],), steps=())
