"""The order in which questions are answered."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from itertools import cycle
from typing import NamedTuple

from analysis.jobs import Question

# Three questions for each hole of a round, with room to spare.
MOST_AN_ASKER = 36
MOST_ASKERS = 500


class Need(Enum):
    NOW = auto()  # someone is at a page that is empty without it
    SOON = auto()  # someone is at a page that fills in as a long job goes on
    AHEAD = auto()  # nobody is waiting


class Asker(NamedTuple):
    """`who` is a player's id, an address or a job."""

    who: Hashable
    need: Need = Need.NOW


class Queue:
    """The greater need goes first. Askers take turns, a question each, newest request first.

    What does not fit is forgotten, since whoever still wants it asks again.
    """

    def __init__(self) -> None:
        self._lanes = {need: OrderedDict[Hashable, list[Question]]() for need in Need}
        # A long job has one turn in five, so that it ends however many others are waiting.
        self._turns = cycle([Need.NOW] * 4 + [Need.SOON])

    def questions(self) -> set[Question]:
        return {each for lane in self._lanes.values() for asked in lane.values() for each in asked}

    def __contains__(self, question: Question) -> bool:
        return any(question in asked for lane in self._lanes.values() for asked in lane.values())

    def __bool__(self) -> bool:
        return any(self._lanes.values())

    def add(self, questions: Sequence[Question], asker: Asker) -> None:
        lane = self._lanes[asker.need]
        if asker.who in lane or len(lane) < MOST_ASKERS:
            asked = dict.fromkeys([*questions, *lane.get(asker.who, [])])
            lane[asker.who] = list(asked)[:MOST_AN_ASKER]

    def put_back(self, question: Question) -> None:
        """Work half done that nobody is waiting for: it is next, once nobody is waiting."""
        self._lanes[Need.AHEAD][None] = [question]
        self._lanes[Need.AHEAD].move_to_end(None, last=False)

    def take(self, *, busy: bool = False) -> Question | None:
        """While play is busy, only what someone is waiting for."""
        needs = [next(self._turns), Need.NOW, Need.SOON] + ([] if busy else [Need.AHEAD])
        if not (lane := next(filter(None, map(self._lanes.get, needs)), None)):
            return None
        who, (question, *rest) = lane.popitem(last=False)
        if rest:
            lane[who] = rest
        return question
