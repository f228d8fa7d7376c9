"""What every format shares: its lines are worked out until the close, and read from store after."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from django.db.models import JSONField, Value

from clubs.models import Championship, Event, Season, StoredBoard
from courses.board import Board, Row, placed
from golfengine.scoring.ranking import Place

# A `side`, its figures, and any `position`, `tied` and `countback`. It is stored as JSON.
Line = dict[str, Any]

_PLACE = "position", "tied", "countback"


class Tab(ABC):
    """One of a contest's boards. Nothing is worked out until it is read."""

    code: str
    label: str
    template = "clubs/_table.html"
    # Whether it is worth a link.
    offered = True
    # Whether few clubs want it, so that it has a tab only while it is showing.
    seldom = False

    @abstractmethod
    def draw(self) -> Board: ...

    def table(self, places: int | None = None, members: Collection[int] = ()) -> Board:
        """It may leave out every row that is below so many `places` and not one of `members`'."""
        return self.draw()


class Ranking(Tab):
    contest: Event | Championship | Season

    def scoring(self) -> StoredBoard:
        """Its `format`, and whether it is `net`, as things stand."""
        return StoredBoard()

    @abstractmethod
    def work_out(self, scoring: StoredBoard) -> list[Line]:
        """Best first."""

    @cached_property
    def result(self) -> StoredBoard:
        contest = self.contest
        if contest.result_stored and (found := contest.boards.filter(code=self.code).first()):
            return found
        return self.afresh()

    def afresh(self, format_: str | None = None) -> StoredBoard:
        result = self.scoring()
        result.code, result.format = self.code, format_ or result.format
        result.lines = self.work_out(result)
        return result

    def positions(self) -> dict[int, int | None]:
        return {line["side"]: line.get("position") for line in self.result.lines}


def store(contest: Event | Championship | Season, rankings: Sequence[Ranking]) -> None:
    """After a ruling, each keeps the format that it was first scored in."""
    formats = dict(contest.boards.values_list("code", "format"))
    contest.boards.all().delete()
    for each in rankings:
        each.result = each.afresh(formats.get(each.code))
        setattr(each.result, str(contest._meta.model_name), contest)
    save([each.result for each in rankings])


def save(boards: Sequence[StoredBoard]) -> None:
    rows = [copy(board) for board in boards]
    for row in rows:
        # Plain values would go to PostgreSQL in an array, which is four times as slow for JSON.
        row.lines = Value(row.lines, JSONField())
    StoredBoard.objects.bulk_create(rows)


def lines_of(places: Sequence[Place[int]], figures: Mapping[int, Line]) -> list[Line]:
    """A line for each side that has `figures`, those with a place first."""
    lines = {place.entry: {"side": place.entry, **placed(place)} for place in places}
    lines |= {side: {"side": side} for side in figures if side not in lines}
    return [line | figures[side] for side, line in lines.items()]


def among(line: Line, own: Collection[int], places: int | None, members: Collection[int]) -> bool:
    """Whether `Tab.table` must show this line, whose members are its `own`."""
    if places is None or line.get("position", places + 1) <= places:
        return True
    return any(member in members for member in own)


def row_of(line: Line, name: str, cells: Mapping[str, Any] | None = None, **more: Any) -> Row:
    """With the line's figures as its cells, beside any that are given."""
    figures = {key: value for key, value in line.items() if key != "side" and key not in _PLACE}
    place = {key: line[key] for key in _PLACE if key in line}
    return Row(name, figures | dict(cells or {}), **place, **more)
