from functools import partial

from clubs.events import schedules
from tests.support import builders as make
from tests.support.world import CLUB, MEMBERS, ORGANISERS, Rule, window

SEASON = "/seasons/<code:code>/"


def rules(world):
    season = schedules.create_series(world.members["organiser"], make.terms(), 2)
    in_club, rule = partial(Rule, code=world.club.code), partial(Rule, code=season.code)
    series = {"name": "League", "weeks": 2, "best": 1, **window()}
    return [
        in_club(CLUB + "honours", MEMBERS),
        in_club(CLUB + "series/new", ORGANISERS, post=series),
        in_club(CLUB + "seasons/new", ORGANISERS, post={"name": "Spring"}),
        in_club("POST /api/v1/clubs/{code}/series", ORGANISERS, post=series),
        rule(SEASON, MEMBERS),
        rule(SEASON + "edit", ORGANISERS, post={"name": "Renamed"}),
        rule("GET /api/v1/seasons/{code}", MEMBERS),
    ]
