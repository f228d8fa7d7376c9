"""Positions and countback."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Generic, TypeVar

from golfengine.scoring.par import SHORT_HOLES

T = TypeVar("T")

# A total, then the figures that break a tie, in order. Lower is better throughout.
Key = tuple[int | Fraction, ...]

COUNTBACK = {"last six": 6, "last three": 3, "last hole": 1}


@dataclass(frozen=True, slots=True)
class Place(Generic[T]):
    """`countback` names the step that put this entry ahead of the next one on its total."""

    entry: T
    position: int
    tied: bool
    countback: str | None


def countback(holes: int) -> Mapping[str, int]:
    """The steps that break a tie in a round of this length."""
    return {"last two": 2, "last hole": 1} if holes == SHORT_HOLES else COUNTBACK


def countback_key(scores: Sequence[int], steps: Mapping[str, int] = COUNTBACK) -> tuple[int, ...]:
    return (sum(scores), *(sum(scores[-holes:]) for holes in steps.values()))


def deciding_step(ahead: Key, behind: Key, steps: Iterable[str] = COUNTBACK) -> str | None:
    if ahead[0] != behind[0]:
        return None
    differing = (s for s, a, b in zip(steps, ahead[1:], behind[1:], strict=True) if a != b)
    return next(differing, None)


def rank(
    entries: Iterable[T], key: Callable[[T], Key], steps: Iterable[str] = COUNTBACK
) -> list[Place[T]]:
    """Best first. Entries still level share a position (1, 2, 2, 4) and keep their order."""
    keyed = sorted(((key(entry), entry) for entry in entries), key=lambda pair: pair[0])
    groups = [(k, [e for _, e in group]) for k, group in groupby(keyed, lambda pair: pair[0])]
    places: list[Place[T]] = []
    for index, (group_key, level) in enumerate(groups, start=1):
        step = deciding_step(group_key, groups[index][0], steps) if index < len(groups) else None
        position = len(places) + 1
        places.extend(Place(entry, position, len(level) > 1, step) for entry in level)
    return places
