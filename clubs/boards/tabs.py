"""The boards that each kind of contest has. Nothing is worked out until a tab is read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from django.utils.translation import gettext as _

from clubs.boards import leaderboards
from clubs.boards.tables import Table
from clubs.championships import standings as championship_standings
from clubs.events import skins, team_results
from clubs.events.standings import GROSS, NET, Standings, standings
from clubs.knockouts import bracket
from clubs.knockouts.advancing import Bracket
from clubs.models import Championship, Contest, Event, Knockout, Member, Season
from clubs.seasons import divisions, merit_table
from clubs.seasons import tables as season_tables
from common.errors import NotFound
from courses.rows import Board


@dataclass(frozen=True)
class Tab:
    """One with `standings` is a leaderboard, which pages draw hole by hole from its socket."""

    code: str
    label: str
    table: Callable[[], Table]
    standings: Callable[[], Standings] | None = None


def of(contest: Contest) -> list[Tab]:
    """The one that decides the result is first."""
    match contest:
        case Event():
            return of_event(contest, standings(contest))
        case Championship():
            read = partial(championship_standings.standings, contest)
            return _gross_and_net(read(), read)
        case Season():
            return of_season(contest, merit_table.table(contest))
        case Knockout():
            return of_knockout(Bracket(contest))


def of_event(event: Event, result: Standings) -> list[Tab]:
    if event.knockout:
        return of_knockout(Bracket(event.knockout))
    tabs = _gross_and_net(result, partial(standings, event))
    if event.team_count:
        tabs.append(Tab("teams", _("Teams"), partial(team_results.table, result)))
    if event.skins:
        tabs.append(Tab("skins", _("Skins"), partial(skins.table, result)))
    if (season := event.season) and season.divisions > 1:
        for number in range(1, season.divisions + 1):
            table = partial(season_tables.division_of_event, result, season, number)
            tabs.append(Tab(f"division-{number}", divisions.title(number), table))
    return tabs


def of_season(season: Season, found: merit_table.MeritTable) -> list[Tab]:
    tabs = [
        Tab(
            f"division-{division.number}",
            divisions.title(division.number) if season.divisions > 1 else _("Order of merit"),
            partial(season_tables.order_of_merit, season, found, division),
        )
        for division in found.divisions
    ]
    if season.team_count or any(week.team_count for week in found.weeks):
        tabs.append(Tab("teams", _("Teams"), partial(season_tables.team_points, season, found)))
    return [*tabs, Tab("eclectic", _("Eclectic"), partial(season_tables.best_holes, season, found))]


def of_knockout(drawn: Bracket) -> list[Tab]:
    return [Tab("bracket", _("Bracket"), partial(bracket.table, drawn))]


def choose(tabs: list[Tab], code: str | None) -> Tab:
    for tab in tabs:
        if code in (None, tab.code):
            return tab
    raise NotFound(_("There is no such board here."))


def leaderboard(result: Standings, page: int | None = 1, viewer: Member | None = None) -> Board:
    """As the API and the sockets give it."""
    board = result.board(page, viewer)
    if knockout := result.current.knockout:
        board["matches"] = bracket.states(Bracket(knockout), result.current)
    return board


def _gross_and_net(deciding: Standings, read: Callable[[str], Standings]) -> list[Tab]:
    def tab(scoring: str, label: str) -> Tab:
        result = cache(lambda: deciding if deciding.net == (scoring == NET) else read(scoring))
        return Tab(scoring, label, lambda: leaderboards.table(result()), result)

    tabs = [tab(GROSS, _("Gross")), tab(NET, _("Net"))]
    return tabs[::-1] if deciding.net else tabs


def offered(tabs: list[Tab]) -> list[Tab]:
    """Those worth a link: a net board is not, until someone could stand on it."""
    result = tabs[0].standings and tabs[0].standings()
    if result and not (result.current.net or any(each.has_handicap for each in result.field)):
        return [tab for tab in tabs if tab.code != NET]
    return tabs
