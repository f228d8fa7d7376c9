"""The boards that each kind of contest has. The one that decides its result is first."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from clubs.boards.standings import Standings, standings
from clubs.boards.tab import Ranking, Tab
from clubs.events import competitors
from clubs.events.competitors import GROSS, NET
from clubs.formats import divisions, merit
from clubs.formats.eclectic import Eclectic
from clubs.formats.leaderboard import Leaderboard
from clubs.formats.skins import Skins
from clubs.formats.teams import Teams
from clubs.knockouts import bracket
from clubs.knockouts.advancing import Bracket
from clubs.models import Championship, Club, Contest, Event, Knockout, Season, StoredBoard
from clubs.seasons.weeks import Weeks
from common.errors import NotFound, Refusal
from courses.board import Board


def of(contest: Contest) -> Sequence[Tab]:
    match contest:
        case Knockout() as knockout:
            return [bracket.Draw(Bracket(knockout))]
        case Event(knockout=Knockout() as knockout):
            return of(knockout)
    return rankings(contest)


def rankings(contest: Event | Championship | Season) -> list[Ranking]:
    """Those that are stored. A knockout's are its matches, and its rounds' leaderboards."""
    return (
        of_season(Weeks(contest)) if isinstance(contest, Season) else of_field(standings(contest))
    )


def of_events(club: Club, ids: Collection[int]) -> Iterator[tuple[Event, list[Ranking]]]:
    """The `rankings` of each, oldest first. What is stored is read for all of them at once."""
    events = club.events.filter(pk__in=ids).in_order().select_related("season")
    fields = competitors.of_events(found := list(events.prefetch_related("teams")))
    boards = StoredBoard.objects.filter(event__in=[it for it in found if it.result_stored])
    stored = {(board.event_id, board.code): board for board in boards}
    for event in found:
        tabs = of_field(Standings(event, event, fields[event.pk], event.competition.closed))
        for tab in tabs:
            if board := stored.get((event.pk, tab.code)):
                tab.result = board
        yield event, tabs


def of_field(field: Standings) -> list[Ranking]:
    tabs: list[Ranking] = [Leaderboard(field, net) for net in (field.net, not field.net)]
    if isinstance(event := field.contest, Event):
        tabs += [Teams(field)] if event.team_count else []
        tabs += [Skins(field)] if event.skins else []
        tabs += divisions.of_event(field)
    return tabs


def of_season(weeks: Weeks) -> list[Ranking]:
    has_teams = weeks.season.team_count or any(week.team_count for week in weeks.counted)
    teams = [merit.TeamPoints(weeks)] if has_teams else []
    return [*merit.by_division(weeks), *teams, Eclectic(weeks)]


def choose(tabs: Sequence[Tab], code: str | None) -> Tab:
    for tab in tabs:
        if not code or code == tab.code:
            return tab
    raise NotFound(_("There is no such board here."))


def leaderboard(contest: Event | Championship, scoring: str | None = None) -> Board:
    """For the API and the sockets. Without `scoring`, the one that decides the result."""
    if scoring not in (None, GROSS, NET):
        raise Refusal("bad_scoring", _("Scoring is “gross” or “net”."))
    field = standings(contest)
    board = Leaderboard(field, scoring == NET if scoring else field.net).draw()
    if knockout := field.current.knockout:
        matches = bracket.states(Bracket(knockout), field.current)
        return replace(board, facts={**board.facts, "matches": matches})
    return board
