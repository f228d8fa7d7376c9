"""A club's competitions at a glance, and all their boards at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby, islice

from django.db.models import Count
from django.utils.translation import gettext as _

from clubs.boards import exports, tabs
from clubs.boards.tab import Tab
from clubs.formats.merit import OrderOfMerit
from clubs.knockouts import bracket
from clubs.knockouts.advancing import Bracket
from clubs.models import Championship, Club, Knockout, Member, Season
from clubs.seasons.weeks import Weeks
from courses.board import Board, Row

_LEADERS = 3
_RUNS = 3
_ENTRIES_AT_ONCE = 500


@dataclass(frozen=True)
class Place:
    """The viewer's row, and how many on its board have a position."""

    row: Row
    among: int


@dataclass(frozen=True)
class Glance:
    """`leaders` are rows and their figures. A knockout has the viewer's `match` instead."""

    run: Season | Championship | Knockout
    leaders: list[tuple[Row, str]]
    mine: Place | None = None
    # The viewer's, in a season that is split.
    division: Tab | None = None
    match: str = ""


def standings(member: Member, runs: Sequence[Season | Championship | Knockout]) -> list[Glance]:
    """Of the latest few of each kind that are running, among `every_run`."""
    running = groupby((run for run in runs if not run.ended), type)
    return [_glance_at(run, member) for _kind, alike in running for run in islice(alike, _RUNS)]


def _glance_at(run: Season | Championship | Knockout, member: Member) -> Glance:
    if isinstance(run, Season):
        weeks = Weeks(run)
        own = OrderOfMerit(weeks, weeks.division_of(member))
        return _glance(run, own, member, own if weeks.divisions > 1 else None)
    if isinstance(run, Championship):
        return _glance(run, tabs.of(run)[0], member)
    match = bracket.match_of(Bracket(run, only=member), member)
    return Glance(run, [], match=match["sentence"] if match else _("You are not in the draw."))


def place_on(board: Board, member: Member) -> Place | None:
    mine = (row for row in board.rows if row.position and member.pk in row.members)
    return next((Place(row, board.finishers) for row in mine), None)


def _glance(
    run: Season | Championship, tab: Tab, member: Member, division: Tab | None = None
) -> Glance:
    board = tab.table(_LEADERS, [member.pk])
    # With a little room for those who tie for the last of the places.
    top = [row for row in board.rows[: 2 * _LEADERS] if row.position and row.position <= _LEADERS]
    mine = place_on(board, member)
    top += [mine.row] if mine and mine.row not in top else []
    return Glance(run, [(row, exports.figures(board, row)) for row in top], mine, division)


def every_run(club: Club) -> list[Season | Championship | Knockout]:
    runs = (each.order_by("-id") for each in (club.seasons, club.championships, club.knockouts))
    return list(chain.from_iterable(runs))


def every_board(club: Club) -> Iterator[tuple[str, Board]]:
    """The runs' boards, then the events', oldest first, each with the label of its tab."""
    for every in chain(map(tabs.of, every_run(club)), _events_tabs(club)):
        yield from ((tab.label, tab.draw()) for tab in every if tab.offered)


def _events_tabs(club: Club) -> Iterator[Sequence[Tab]]:
    """A batch of events at a time, so that memory does not grow with the club's past."""
    events = club.events.started().filter(knockout=None).in_order()
    sizes = dict(events.annotate(size=Count("entries")).values_list("pk", "size"))
    so_far = dict(zip(sizes, accumulate(sizes.values()), strict=True))
    for _batch, ids in groupby(sizes, lambda event: so_far[event] // _ENTRIES_AT_ONCE):
        yield from (own for _event, own in tabs.of_events(club, list(ids)))
