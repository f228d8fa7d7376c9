"""Divisions: parts of an event's field that each have positions and points of their own."""

from dataclasses import replace

from django.utils.translation import gettext as _

from clubs.boards.standings import Standings
from clubs.boards.tab import Line
from clubs.events.competitors import Competitor, decided_net
from clubs.formats.leaderboard import Leaderboard
from clubs.formats.merit import with_points
from clubs.models import StoredBoard
from courses.board import Board


class Division(Leaderboard):
    """Like an event, it is decided gross unless one of its own has a net position."""

    def __init__(self, standings: Standings, number: int, own: list[Competitor]) -> None:
        super().__init__(standings, standings.net and decided_net(standings.current, own))
        self.field, self.code = own, f"division-{number}"
        self.label, self.offered = _("Division %(number)s") % {"number": number}, True

    def work_out(self, scoring: StoredBoard) -> list[Line]:
        return with_points(self.standings.current, super().work_out(scoring))

    def draw(self) -> Board:
        return replace(self.table(), title=self.label)


def of_event(standings: Standings) -> list[Division]:
    """A season that is not split has one, which holds the event's points and has no link."""
    event = standings.current
    if event.season is None:
        return []
    count, division_of = event.divisions, {each: each.entry.division for each in standings.field}
    if not event.result_stored:
        count, places = event.season.divisions, event.season.division_of()
        division_of = {each: places[each.entry.counts_for_id] for each in standings.field}
    divisions = [
        Division(standings, number, [each for each, at in division_of.items() if at == number])
        for number in range(1, count + 1)
    ]
    divisions[0].offered = count > 1
    return divisions
