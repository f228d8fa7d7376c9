"""Who is in the room, from a leaderboard: here, playing or done."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from clubs.boards.tab import Tab
from clubs.events.competitors import NOT_STARTED
from clubs.formats.leaderboard import Leaderboard
from clubs.models import Event
from clubs.night import door
from common.wording import par_text
from courses.board import Row
from courses.models import Status
from golfengine.scoring.par import HOLES
from golfengine.scoring.sides import Column


@dataclass(frozen=True)
class Person:
    """`id` gives their badge. `figure` is the one that ranks them, and `second` goes beside it."""

    id: int
    name: str
    place: str = ""
    figure: str = ""
    second: str = ""
    says: str = ""
    # The hole that they are on, and those that they have cleared, counted through every round.
    hole: int = 0
    cleared: Sequence[int] = ()

    @property
    def under_par(self) -> bool:
        return self.figure[:1] == par_text(-1)[0]


class Room:
    def __init__(self, tab: Tab) -> None:
        assert isinstance(tab, Leaderboard)
        self.tab, self.contest, self.board = tab, tab.contest, tab.table()
        self._started = [row for row in self.board.rows if row.status != NOT_STARTED]

    @cached_property
    def here(self) -> list[Person]:
        """Arrived, and yet to start."""
        if not isinstance(self.contest, Event) or self.board.state == "final":
            return []
        return [Person(member.entrant, member.name) for member in door.arrived(self.contest)]

    @cached_property
    def playing(self) -> list[Person]:
        columns = self.board.in_play or self.board.lead
        return [_person(row, columns) for row in self._started if row.status == Status.PLAYING]

    @cached_property
    def done(self) -> list[Person]:
        ended = (row for row in self._started if row.status != Status.PLAYING)
        return [_person(row, self.board.lead) for row in ended]

    @property
    def everyone(self) -> list[Person]:
        """The latest to come first."""
        return [*self.here[::-1], *self.playing[::-1], *self.done]

    @property
    def under_way(self) -> bool:
        """Whether there is a score to look at."""
        return any(row.cells["thru"] for row in self._started)

    @property
    def leaders(self) -> list[Person]:
        """Those who share first place, or until someone has it the best of those still out."""
        if first := [row for row in self._started if row.position == 1]:
            return [_person(row, self.board.lead) for row in first]
        scoring = [person for person in self.playing if person.figure]
        return [person for person in scoring if person.figure == scoring[0].figure]

    @property
    def best_clearer(self) -> Person | None:
        """Whoever has cleared the most holes, if one person has."""
        first, *rest = sorted((*self.playing, *self.done), key=lambda it: -len(it.cleared))
        return first if len(first.cleared) > len(rest[0].cleared if rest else ()) else None

    @property
    def holes_cleared(self) -> int:
        return sum(len(person.cleared) for person in (*self.playing, *self.done))


def _person(row: Row, columns: Sequence[Column]) -> Person:
    scores: Sequence[int] = row.cells["scores"]
    in_it = row.status in (Status.PLAYING, Status.FINISHED)
    ranks = in_it and row.cell(columns[0]) is not None
    figure, second = (row.text(column) if ranks else "" for column in columns)
    if scores and in_it and not ranks:
        # On a net board, someone who has no handicap yet.
        second = _("gross %(total)s") % row.cells
    on = len(scores) % HOLES + 1
    cleared = [hole for hole, score in enumerate(scores, start=1) if score <= 0]
    return Person(
        row.person or row.id, row.name, row.place, figure, second, row.ahead_on, on, cleared
    )
