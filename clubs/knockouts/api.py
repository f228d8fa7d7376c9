"""Knockouts over HTTP."""

from django.http import HttpRequest
from ninja import Router, Schema, Status

from clubs import access
from clubs.events.api import Window, members_with_ids, organiser_calling, terms_from
from clubs.knockouts import planning
from clubs.knockouts.advancing import Bracket
from clubs.models import Knockout, Match
from common.ui.api import answers
from players.api import caller

router = Router(tags=["clubs"])


class NewKnockout(Window):
    """`players` are ids, in seed order."""

    players: list[int]
    days_apart: int = 7


class MatchOut(Schema):
    """A player is null for a bye, or while not yet known."""

    players: list[int | None]
    winner: int | None
    result: str | None


class KnockoutRound(Schema):
    event: str
    matches: list[MatchOut]


class KnockoutOut(Schema):
    code: str
    name: str
    champion: int | None
    rounds: list[KnockoutRound]


@router.post("/clubs/{code}/knockouts", response=answers(KnockoutOut, 201))
def create_knockout(request: HttpRequest, code: str, body: NewKnockout) -> Status[KnockoutOut]:
    """`opens` and `closes` are round 1's. Each round is played as an event."""
    organiser = organiser_calling(request, code)
    terms = terms_from(organiser.club, body)
    players = members_with_ids(organiser.club, body.players)
    return Status(201, _describe(planning.create(organiser, terms, players, body.days_apart)))


@router.get("/knockouts/{code}", response=answers(KnockoutOut))
def get_knockout(request: HttpRequest, code: str) -> KnockoutOut:
    return _describe(access.at_knockout(caller(request), code)[1])


def _describe(knockout: Knockout) -> KnockoutOut:
    bracket = Bracket(knockout)
    ids = {pk: seed.player_id for pk, seed in bracket.seeds.items()}

    def described(match: Match) -> MatchOut:
        players = [ids.get(match.first_id), ids.get(match.second_id)]
        return MatchOut(
            players=players, winner=ids.get(match.winner_id), result=match.result or None
        )

    rounds = [
        KnockoutRound(event=event.code, matches=list(map(described, matches)))
        for event, matches in zip(bracket.events, bracket.rounds, strict=True)
    ]
    champion = bracket.champion.player_id if bracket.champion else None
    return KnockoutOut(code=knockout.code, name=knockout.name, champion=champion, rounds=rounds)
