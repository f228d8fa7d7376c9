"""How an event's teams stand."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.boards import tables
from clubs.boards.tables import Row, Table
from clubs.events.standings import Standings
from clubs.models import Member, Team
from common.languages.alphabet import Alphabetical
from common.text import isolate, shown_name
from golfengine.scoring.formats import stroke, teams
from golfengine.scoring.ranking import Place
from golfengine.scoring.sides import Card, Column


@dataclass(frozen=True)
class Player:
    member: int
    id: int
    name: str
    played: bool


@dataclass(frozen=True, eq=False)
class TeamResult:
    """`card` is None, and so is `place`, while too few of its cards are `finished`."""

    name: str
    players: list[Player]
    finished: int
    card: Card | None
    place: Place[Team] | None


def results(result: Standings) -> list[TeamResult]:
    """Best first, then those without a position."""
    event, cards = result.current, defaultdict(list)
    for competitor, card in result.side_game_cards().items():
        cards[competitor.entry.team_id].append(card)
    every = list(event.teams.order_by("id"))
    combined = {team: teams.team_card(cards[team.pk], event.team_count or 1) for team in every}
    places = {place.entry: place for place in teams.rank(combined)}
    players = _players(result)
    return [
        TeamResult(
            team.name, players[team.pk], len(cards[team.pk]), combined[team], places.get(team)
        )
        for team in [*places, *(team for team in every if team not in places)]
    ]


def table(result: Standings) -> Table:
    total, finished = tables.worded(stroke.TOTAL), Column("finished", _("Cards in"))
    count = result.current.team_count or 1
    if result.net:
        title = ngettext("Teams, best %(count)s net", "Teams, best %(count)s net", count)
    else:
        title = ngettext("Teams, best %(count)s gross", "Teams, best %(count)s gross", count)
    return Table(
        title=title % {"count": count},
        state=tables.state_of(result.current.competition),
        who=_("Team"),
        columns=[finished, *tables.hole_columns(), total],
        rows=[_row(team) for team in results(result)],
        lead=[total],
        details=[finished, *tables.hole_columns()],
        shorthand="teams tied net" if result.net else "teams tied gross",
    )


def _row(team: TeamResult) -> Row:
    cells = {"finished": team.finished, "total": sum(team.card.scores) if team.card else None}
    return Row(
        team.name,
        cells | tables.hole_cells(team.card.scores if team.card else []),
        note=", ".join(isolate(player.name) for player in team.players if player.played),
        reason=", ".join(isolate(player.name) for player in team.players),
        members=[player.member for player in team.players],
        **tables.placed(team.place),
    )


def _players(result: Standings) -> defaultdict[int | None, list[Player]]:
    """By team. Once the event has settled, its entries alone say who they were."""
    players = defaultdict(list)
    # A second attempt that a merge brought to light is nobody more.
    counted = {each.entrant: each for each in reversed(result.field)}.values()
    for each in reversed(counted):
        player = Player(
            each.entry.member_id, each.entrant, shown_name(each.name), bool(each.scores)
        )
        players[each.entry.team_id].append(player)
    if not result.current.result_stored:
        waiting = Team.players.through.objects.filter(
            team__event=result.current, member__status=Member.Status.ACTIVE
        ).exclude(member__in=[each.entry.member_id for each in counted])
        for place in waiting.select_related("member").order_by(Alphabetical("member__name_key")):
            member = place.member
            players[place.team_id].append(Player(member.pk, member.entrant, member.name, False))
    return players
