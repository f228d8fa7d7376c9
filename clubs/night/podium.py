"""What a room is told at the close: the first three, the other boards, and the season."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.boards import exports
from clubs.boards.tab import Tab
from clubs.formats import merit
from clubs.models import Event, Season
from clubs.night.room import Person, Room
from clubs.seasons.weeks import Weeks
from common.text import isolate
from courses.board import Board, Row
from golfengine.scoring.par import HOLES

_PLACES = 3
_SEASON_PLACES = 5
_LONG_WORD = 10


@dataclass(frozen=True)
class Step:
    """Those who tie share one, and the steps that they would have filled are left out."""

    position: int
    people: list[Person]

    @property
    def crowded(self) -> bool:
        """Whether its names need smaller type."""
        words = [word for person in self.people for word in person.name.split()]
        return len(self.people) > 2 or max(map(len, words)) > _LONG_WORD


@dataclass(frozen=True)
class Panel:
    title: str
    people: list[Person]
    # Whether its lines are teams, which have no badge.
    teams: bool = False


@dataclass(frozen=True)
class Results:
    board: Board
    steps: list[Step]
    panels: list[Panel]


def results(room: Room, every: Sequence[Tab]) -> Results:
    board, contest = room.board, room.contest
    steps = [
        Step(position, [_person(board, row) for row in rows])
        for position in range(1, _PLACES + 1)
        if (rows := [row for row in board.rows if row.position == position])
    ]
    panels = [_panel(tab) for tab in every if tab.offered and tab is not room.tab]
    if isinstance(contest, Event) and contest.season:
        panels += _season(contest, contest.season)
    return Results(board, steps, [panel for panel in panels if panel.people])


def chat_text(club: str, results: Results) -> str:
    def line(person: Person) -> str:
        text = f"{person.place}. {isolate(person.name)} {person.figure}"
        return f"{text}, {person.says}" if person.says else text

    panels = ["\n".join([panel.title, *map(line, panel.people)]) for panel in results.panels]
    return "\n\n".join([exports.chat_text(club, results.board), *panels])


def _panel(tab: Tab) -> Panel:
    # Every skin is a prize.
    last = HOLES if tab.code == "skins" else _PLACES
    board = tab.table(last)
    rows = [row for row in board.rows if row.position and row.position <= last]
    return Panel(tab.label, [_person(board, row) for row in rows], teams=bool(board.who))


def _person(board: Board, row: Row) -> Person:
    figure = exports.figures(board, row)
    return Person(row.person or row.id, row.name, row.place, figure, says=row.ahead_on)


def _season(event: Event, season: Season) -> list[Panel]:
    """Each order of merit as this event left it: its leaders, and whoever climbed furthest."""
    weeks = Weeks(season)
    if event not in weeks.counted:
        return []
    in_order = sorted(weeks.counted, key=lambda week: (week.competition.closes, week.pk))
    orders = _orders(after := weeks.without(in_order[in_order.index(event) + 1 :]))
    before = _orders(after.without([event]))
    was = {side: place for order in before for side, place in order.positions().items()}
    panels = []
    for order in orders:
        climbs = {side: (was.get(side) or 0) - (at or 0) for side, at in order.positions().items()}
        climber = max((side for side in climbs if side in was), key=climbs.__getitem__, default=0)
        board = order.table(_SEASON_PLACES, [climber])
        people = [
            replace(_person(board, row), says=_movement(climbs[row.id] if row.id in was else None))
            if was
            else _person(board, row)
            for row in board.rows
            if (row.position or 0) <= _SEASON_PLACES or (row.id == climber and climbs[row.id] > 0)
        ]
        names = {"competition": isolate(season.name), "board": board.title}
        panels.append(Panel(_("%(competition)s: %(board)s") % names, people))
    return panels


def _orders(weeks: Weeks) -> list[merit.OrderOfMerit]:
    orders = merit.by_division(weeks)
    for order in orders:
        # Not the stored one of a season that has since ended.
        order.result = order.afresh()
    return orders


def _movement(places: int | None) -> str:
    if places is None:
        return _("new")
    if places > 0:
        return ngettext("up %(count)s place", "up %(count)s places", places) % {"count": places}
    down = ngettext("down %(count)s place", "down %(count)s places", -places)
    return down % {"count": -places} if places else ""
