from functools import partial

from clubs.events import planning as events
from clubs.seasons import ending
from clubs.seasons import planning as seasons
from common import due
from tests.support import builders as make
from tests.support.world import BOARDS, CLUB, MEMBERS, ORGANISERS, Rule, window

SEASON = "/seasons/<code:code>/"


def with_new_points(organiser):
    season = seasons.create(organiser, "Autumn")
    event = make.event(organiser, season=season)
    make.enter(organiser, event, [5] * 9)
    events.close_now(organiser, event)
    due.settle()
    seasons.change_points(organiser, season, [10], None)
    return season


def rules(world):
    season = seasons.create_series(world.members["organiser"], make.terms(), 2)
    in_club, rule = partial(Rule, code=world.club.code), partial(Rule, code=season.code)
    changed = with_new_points(world.members["organiser"])
    ended = seasons.create(world.members["organiser"], "Last winter")
    ending.end(world.members["organiser"], ended)
    series = {"name": "League", "weeks": 2, "best": 1, **window()}
    return [
        in_club(CLUB + "honours", MEMBERS),
        in_club("POST /api/v1/clubs/{code}/series", ORGANISERS, post=series),
        *(rule(SEASON + end, MEMBERS) for end in ("", *BOARDS)),
        *(rule(SEASON + end, ORGANISERS, post={}) for end in ("end", "publish", "delete")),
        *(rule(SEASON + end, ORGANISERS, post={"balance": "1"}) for end in ("teams", "divisions")),
        rule(SEASON + "rescore", ORGANISERS, post={}, code=changed.code),
        rule(SEASON + "reopen", ORGANISERS, post={}, code=ended.code),
        rule(SEASON + "rename", ORGANISERS, post={"name": "Renamed"}),
        rule("WS /ws/v1/seasons/<code:code>/boards/<code:tab>", MEMBERS, tab="eclectic"),
        rule(SEASON + "edit", ORGANISERS, post={"name": "Renamed"}),
        rule("GET /api/v1/seasons/{code}", MEMBERS),
    ]
