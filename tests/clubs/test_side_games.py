"""Skins, teams, eclectic and divisions, against rulings, merges, removals and deletions."""

from datetime import timedelta
from decimal import Decimal

import pytest

from clubs import honours
from clubs.events import rulings, teams
from clubs.handicaps import records
from clubs.members import merging, removal
from clubs.seasons import divisions, ending
from clubs.seasons import planning as seasons
from golfengine import Rules
from identity import changes
from tests.support import builders as make
from tests.support.builders import csv_table, signed_in, text

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)
CARDS = {
    "A": [3, 5, 5, 2, 9, 9, 9, 9, 9],
    "B": [4, 5, 5, 6, 9, 9, 1, 9, 9],
    "C": [9] * 9,
    "D": [9, 9, 9, 9, 9, 9, 9, 9, 8],
}


class League:
    """A and C against B and D. A and B are division 1. They start in the order of the alphabet."""

    def __init__(self):
        self.olive = olive = make.club()
        self.players = {name: make.member(olive, name) for name in CARDS}
        a, b, c, d = self.players.values()
        self.season = seasons.create(olive, "League", [10, 6, 3, 1])
        teams.pick(olive, self.season, 1, [("Reds", [a, c]), ("Blues", [b, d])])
        divisions.assign(olive, self.season, {a: 1, b: 1, c: 2, d: 2})
        self.event = make.event(olive, season=self.season, skins=True)
        self.cards = {n: make.enter(self.players[n], self.event, CARDS[n]) for n in CARDS}

    def sheet(self, contest, board, figure):
        url = f"{contest.get_absolute_url()}results.csv?board={board}"
        rows = csv_table(signed_in(self.olive.player).get(url))
        return {r.get("Name") or r["Team"]: int(r[figure]) for r in rows if r["Position"]}

    def results(self):
        return {
            "skins": self.sheet(self.event, "skins", "Skins"),
            "teams": self.sheet(self.event, "teams", "Total"),
            "division": self.sheet(self.event, "division-1", "Position"),
            "team points": self.sheet(self.season, "teams", "Points"),
            "eclectic": self.sheet(self.season, "eclectic", "Total"),
            "points": self.sheet(self.season, "division-1", "Points"),
        }

    def act(self, what):
        a = self.players["A"]
        match what:
            case "disqualify":
                rulings.disqualify(self.olive, self.event, self.cards["A"].pk, "Two phones")
            case "merge":
                merging.merge(self.olive, self.players["B"], a)
            case "remove":
                removal.remove(self.olive, a)
            case "delete":
                changes.delete(a.player)


def as_played(a="A"):
    return {
        "skins": {a: 4, "B": 3, "D": 2},
        "teams": {"Blues": 56, "Reds": 60},
        "division": {"B": 1, a: 2},
        "team points": {"Blues": 10, "Reds": 6},
        "eclectic": {"B": 57, a: 60, "D": 80, "C": 81},
        "points": {"B": 10, a: 6},
    }


WITHOUT_A = {
    "skins": {"B": 7, "D": 2},
    "teams": {"Blues": 56, "Reds": 81},
    "division": {"B": 1},
    "team points": {"Blues": 10, "Reds": 6},
    "eclectic": {"B": 57, "D": 80, "C": 81},
    "points": {"B": 10},
}
# A's card was started first, so it is the one that counts for B, and for B's team.
MERGED_WHILE_OPEN = {
    "skins": {"B": 4, "D": 5},
    "teams": {"Blues": 59, "Reds": 81},
    "division": {"B": 1},
    "team points": {"Blues": 10, "Reds": 6},
    "eclectic": {"B": 60, "D": 80, "C": 81},
    "points": {"B": 10},
}
MERGED_AFTERWARDS = as_played() | {"eclectic": {"B": 60, "D": 80, "C": 81}, "points": {"B": 6}}


@pytest.mark.parametrize(
    ("what", "closed", "expected"),
    [
        ("nothing", True, as_played()),
        *(("disqualify", closed, WITHOUT_A) for closed in (False, True)),
        *(("remove", closed, as_played()) for closed in (False, True)),
        *(("delete", closed, as_played("Former player")) for closed in (False, True)),
        ("merge", False, MERGED_WHILE_OPEN),
        ("merge", True, MERGED_AFTERWARDS),
    ],
)
def test_every_side_game_after(what, closed, expected, clock):
    league = League()
    clock.shift(DAY * closed)
    league.act(what)
    clock.shift(DAY)
    assert league.results() == expected


def test_an_ended_season_has_a_winner_in_each_division_and_a_merge_changes_none(clock):
    league = League()
    clock.shift(DAY)
    ending.end(league.olive, league.season)
    league.act("merge")
    assert league.results() == as_played()
    won = [(each.division, each.names) for each in honours.of_runs(league.olive.club, "season")]
    assert won == [(1, ["B"]), (2, ["D"])]


def test_side_games_are_tabs_with_chat_text_paper_and_a_big_screen(clock):
    league = League()
    client, url = signed_in(league.olive.player), league.event.get_absolute_url()
    page = client.get(f"{url}?board=skins")
    assert [tab.code for tab in page.context["tabs"]] == [
        *("gross", "teams", "skins", "division-1", "division-2")
    ]
    assert page.context["chat_text"].splitlines()[1:3] == [
        "So far: Skins, gross",
        "1. \u2068A\u2069 4 skins",
    ]
    for end in ("print", "screen"):
        assert "<bdi>Blues</bdi>" in text(client.get(f"{url}{end}?board=teams"))
    assert client.get(f"{url}?board=nonsense").status_code == 404


def test_skins_and_teams_through_the_api_are_net_if_the_event_is(clock):
    olive = make.club()
    a, b, c, d = field = [make.member(olive, name) for name in "ABCD"]
    records.set_starting(olive, a, Rules.QUEENS, Decimal(1))
    script, window = (
        make.api(olive.player),
        {"opens": "2026-10-01T13:00", "closes": "2026-10-01T15:00"},
    )
    made = script.post(f"/clubs/{olive.club.code}/events", name="M", skins=True, net=True, **window)
    event, url = olive.club.events.get(), f"/events/{made.json()['code']}"

    def pick(count, **sides):
        named = [{"name": n, "players": [m.player_id for m in team]} for n, team in sides.items()]
        return script.post(f"{url}/teams", count=count, teams=named).json()

    assert "2 to 8 players" in pick(1, X=[a])["message"]
    assert "listed twice" in pick(1, X=[a, b], Y=[b, c])["message"]
    assert "Two teams are called" in pick(1, X=[a, b], x=[c, d])["message"]
    assert "Count 1 to 2" in pick(3, X=[a, b])["message"]
    assert [team["name"] for team in pick(2, X=[a, b], Y=[c, d])["others"]] == ["X", "Y"]
    for member, scores in zip(field, ([5] * 9, [5] * 9, [5] * 9, [1]), strict=True):
        make.enter(member, event, scores)
    assert pick(1, X=[a, c])["code"] == "teams_locked"
    standing, skins = script.get(f"{url}/teams").json(), script.get(f"{url}/skins").json()
    (row,), (other,) = standing["rows"], standing["others"]
    assert (row["name"], row["scores"], row["total"], other["name"]) == (
        "X",
        [9] + [10] * 8,
        89,
        "Y",
    )
    assert [player["name"] for player in row["players"]] == ["A", "B"]
    assert [(r["player"]["id"], r["skins"]) for r in skins["rows"]] == [(a.player_id, 1)]
    assert (len(skins["holes"]), skins["unclaimed"]) == (9, 8)


def test_teams_and_divisions_are_picked_in_one_tap_or_by_hand(clock):
    olive = make.club()
    a, b, c = (make.member(olive, name) for name in "ABC")
    for member, handicap in ((a, 20), (b, 10), (c, 0)):
        records.set_starting(olive, member, Rules.QUEENS, Decimal(handicap))
    season = seasons.create_series(olive, make.terms(), 2)
    client, url = signed_in(olive.player), season.get_absolute_url()
    first, second = season.events.in_order()

    def line_ups(event):
        return [
            {member.name for member in team.players.all()} for team in event.teams.order_by("id")
        ]

    client.post(f"{url}teams", {"balance": "1", "size": 2, "count": 1})
    make.enter(a, first, [5])
    client.post(f"{url}teams", {"count": 2, f"member-{a.pk}": "Reds", f"member-{b.pk}": " reds"})
    assert (line_ups(first), line_ups(second)) == ([{"C", "Olive"}, {"A", "B"}], [{"A", "B"}])

    client.post(f"{url}divisions", {"balance": "1", "count": 2})
    assert {p.member for p in season.division_places.filter(division=1)} == {b, c}
    assert "Number the divisions" in text(
        client.post(f"{url}divisions", {"count": 1, f"member-{a.pk}": "x"})
    )
    client.post(f"{url}divisions", {"count": 1, f"member-{a.pk}": "1", f"member-{b.pk}": "2"})
    assert {p.member for p in season.division_places.filter(division=1)} == {a, c}
