"""The order in which questions are answered."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from analysis.jobs import Question

# Three questions for each hole of a round, with room to spare.
MOST_AN_ASKER = 36
MOST_ASKERS = 500


class Asker(NamedTuple):
    """`who` is a player's id, an address or a job. `waiting` means at a page that needs it."""

    who: Hashable
    waiting: bool = True


class Queue:
    """Those who are waiting go first. Askers take turns, a question each, newest request first.

    What does not fit is forgotten, since whoever still wants it asks again.
    """

    def __init__(self) -> None:
        self._waiting: OrderedDict[Hashable, list[Question]] = OrderedDict()
        self._others: OrderedDict[Hashable, list[Question]] = OrderedDict()

    def __contains__(self, question: Question) -> bool:
        return any(question in asked for asked in (*self._waiting.values(), *self._others.values()))

    def __len__(self) -> int:
        return len(set().union(*self._waiting.values(), *self._others.values()))

    def add(self, questions: Sequence[Question], asker: Asker) -> None:
        lane = self._waiting if asker.waiting else self._others
        if asker.who in lane or len(lane) < MOST_ASKERS:
            asked = dict.fromkeys([*questions, *lane.get(asker.who, [])])
            lane[asker.who] = list(asked)[:MOST_AN_ASKER]

    def take(self) -> Question | None:
        if not (lane := self._waiting or self._others):
            return None
        who, (question, *rest) = lane.popitem(last=False)
        if rest:
            lane[who] = rest
        return question
