"""Teams: the best few scores on each hole count, or in Stableford their points."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.boards.standings import Standings
from clubs.boards.tab import Line, Ranking, lines_of, row_of
from clubs.formats.merit import with_points
from clubs.models import Member, StoredBoard, Team
from common.languages.alphabet import Alphabetical
from common.text import isolate, shown_name
from courses.board import Board, Row, hole_columns, worded
from golfengine.scoring.ranking import countback_key, rank
from golfengine.scoring.sides import Card, Column, Format


class Player(NamedTuple):
    member: int
    id: int
    name: str
    played: bool
    person: int


def play(teams: Mapping[int, Sequence[Card]], count: int, format_: Format) -> list[Line]:
    """From each team's finished cards. One with fewer than `count` has no place and no score."""
    figures: dict[int, Line] = {team: {"finished": len(cards)} for team, cards in teams.items()}
    keys = {}
    for team, cards in teams.items():
        if len(cards) >= count:
            holes = zip(*(card.net_scores for card in cards), strict=True)
            # A card for each hole, of the scores that count on it.
            best = [Card(sorted(scores)[:count]) for scores in holes]
            scores = [sum(hole.scores) for hole in best]
            figures[team] |= {"scores": scores, "total": sum(scores), **format_.figures(best)}
            figures[team]["holes"] = [format_.round_figure(hole) for hole in best]
            keys[team] = countback_key([format_.pace([hole]) for hole in best])
    return lines_of(rank(keys, keys.__getitem__), figures)


class Teams(Ranking):
    code = "teams"

    def __init__(self, standings: Standings) -> None:
        self.standings, self.contest, self.label = standings, standings.contest, _("Teams")
        self.event, self.count = standings.current, standings.current.team_count or 1

    def scoring(self) -> StoredBoard:
        return self.standings.scoring()

    def work_out(self, scoring: StoredBoard) -> list[Line]:
        cards = defaultdict(list)
        for each, card in self.standings.finished_cards(scoring.net).items():
            cards[each.entry.team_id].append(card)
        teams = {team.pk: cards[team.pk] for team in self.event.teams.order_by("id")}
        return with_points(self.event, play(teams, self.count, scoring.played_as))

    def draw(self) -> Board:
        format_, net, count = self.result.played_as, self.result.net, self.count
        names, players = {it.pk: it.name for it in self.event.teams.all()}, self._players()
        if net:
            title = ngettext("Teams, best %(count)s net", "Teams, best %(count)s net", count)
        else:
            title = ngettext("Teams, best %(count)s gross", "Teams, best %(count)s gross", count)
        lead = worded(format_.team_columns)
        details = [Column("finished", _("Cards in")), *hole_columns("holes")]
        return self.standings.board(
            title=title % {"count": count},
            who=_("Team"),
            rows=[_row(it, names[it["side"]], players[it["side"]]) for it in self.result.lines],
            lead=lead,
            details=details,
            columns=[*details, *lead],
            phrase=format_.phrase if lead[1:] else Board.phrase,
            shorthand="teams tied net" if net else "teams tied gross",
        )

    def _players(self) -> defaultdict[int | None, list[Player]]:
        """By team. Once the event's result is stored, its entries alone say who they were."""
        players = defaultdict(list)
        # A second attempt that a merge brought to light is nobody more.
        counted = {each.entrant: each for each in reversed(self.standings.field)}.values()
        for it in reversed(counted):
            name, person = shown_name(it.name), self.standings.person(it)
            player = Player(it.entry.member_id, it.entrant, name, bool(it.scores), person)
            players[it.entry.team_id].append(player)
        if not self.event.result_stored:
            waiting = Team.players.through.objects.filter(
                team__event=self.event, member__status=Member.Status.ACTIVE
            ).exclude(member__in=[each.entry.member_id for each in counted])
            for at in waiting.select_related("member").order_by(Alphabetical("member__name_key")):
                member, id_ = at.member, at.member.entrant
                players[at.team_id].append(Player(member.pk, id_, member.name, False, id_))
        return players


def _row(line: Line, name: str, players: list[Player]) -> Row:
    return row_of(
        line,
        name,
        {"players": [it._asdict() for it in players]},
        note=", ".join(isolate(player.name) for player in players if player.played),
        reason=", ".join(isolate(player.name) for player in players),
        members=[player.member for player in players],
    )
