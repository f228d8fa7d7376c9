"""A club's competitions at a glance, and all their boards at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from django.utils.translation import gettext as _

from clubs.boards import exports, tabs
from clubs.knockouts import bracket
from clubs.knockouts.advancing import Bracket
from clubs.models import Championship, Club, Knockout, Member, Season
from courses.board import Board, Row

_LEADERS = 3
_RUNS = 3


@dataclass(frozen=True)
class Glance:
    """`leaders` are rows and their figures. A knockout has the viewer's `match` instead."""

    run: Season | Championship | Knockout
    kind: str
    leaders: list[tuple[Row, str]]
    match: str = ""


def standings(member: Member) -> list[Glance]:
    """The latest few that are running."""
    club, glances = member.club, []
    kinds = (_("Season"), club.seasons), (_("Championship"), club.championships)
    for kind, runs in kinds:
        for run in runs.filter(ended=None).order_by("-id")[:_RUNS]:
            board = tabs.of(run)[0].draw()
            top = [row for row in board.rows if row.position]
            top = top[:_LEADERS] + [row for row in top[_LEADERS:] if member.pk in row.members]
            leaders = [(row, exports.figures(board, row)) for row in top]
            glances.append(Glance(run, kind, leaders))
    for knockout in club.knockouts.filter(ended=None).order_by("-id")[:_RUNS]:
        match = bracket.match_of(Bracket(knockout), member)
        glances.append(Glance(knockout, _("Knockout"), [], match["sentence"] if match else ""))
    return glances


def every_run(club: Club) -> list[Season | Championship | Knockout]:
    runs = (each.order_by("-id") for each in (club.seasons, club.championships, club.knockouts))
    return list(chain.from_iterable(runs))


def every_board(club: Club) -> Iterator[Board]:
    """The runs' boards, then the events', oldest first. `exports.sheet_rows` gives their cells."""
    events = club.events.started().filter(knockout=None).in_order()
    for contest in [*every_run(club), *events]:
        yield from (tab.draw() for tab in tabs.of(contest) if tab.offered)
