"""Picking teams and divisions on their pages."""

import re

import pytest

from clubs.events import teams
from clubs.members import joining, removal
from clubs.seasons import planning as seasons
from tests.support import builders as make
from tests.support.builders import signed_in, text
from tests.support.open_page import OpenPage

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive(clock):
    return make.club()


def roster(olive, count):
    joining.add_roster(olive, [f"Member number {number}" for number in range(count - 1)])
    return list(olive.club.active_members)


def picked(contest):
    return {team.name: set(team.players.all()) for team in contest.teams.all()}


def test_the_page_has_one_count_and_asks_before_it_replaces_teams(olive):
    event, client = make.event(olive), signed_in(olive.player)
    url = f"{event.get_absolute_url()}teams"
    assert "Replace what" not in text(client.get(url))
    teams.pick(olive, event, 1, [("Reds", roster(olive, 2))])
    page = text(client.get(url))
    assert page.count("Scores that count") == 1
    assert re.search('name="balance"[^>]*data-confirm="Replace what', page)


def test_a_team_that_could_never_place_is_refused(olive):
    members, event = roster(olive, 8), make.event(olive)
    page = OpenPage(olive.player, f"{event.get_absolute_url()}teams")
    assert not page.save(balance=1, size=3, count=3)
    assert "has only 2 players" in page.text
    ids = [member.entrant for member in members]
    line_ups = [{"name": "Three", "players": ids[:3]}, {"name": "Pair", "players": ids[3:5]}]
    refusal = make.api(olive.player).post(f"/events/{event.code}/teams", count=3, teams=line_ups)
    assert (refusal.json()["code"], picked(event)) == ("bad_count", {})
    assert page.save(balance=1, size=3, count=2)


@pytest.mark.parametrize("left_short", ["Reds", "Scarlets"])
def test_a_team_that_a_removal_left_short_holds_up_no_other_change(olive, left_short):
    a, b, c, d = (make.member(olive, name) for name in "ABCD")
    season = seasons.create_series(olive, make.terms(), 2)
    teams.pick(olive, season, 2, [("Reds", [a, b]), ("Blues", [c, d])])
    make.enter(a, first := season.events.in_order()[0], [5])
    removal.remove(olive, b)
    page = OpenPage(olive.player, f"{season.get_absolute_url()}teams")
    names = {a: left_short, c: "Greens", d: "Greens"}
    typed = {f"member-{member.pk}": name for member, name in names.items()}
    assert page.save(**typed)
    assert picked(season) == {left_short: {a}, "Greens": {c, d}}
    assert set(picked(first)) == {left_short, "Greens"}
    page = OpenPage(olive.player, page.path)
    assert not page.save(**{f"member-{d.pk}": ""})
    assert "2 to 8 players" in page.text


def test_teams_and_divisions_save_in_a_club_of_1000(olive):
    members, season = roster(olive, 1000), seasons.create(olive, "League")
    url, fields = season.get_absolute_url(), [f"member-{member.pk}" for member in members]
    names = {field: f"Équipe numéro {at // 4}" for at, field in enumerate(fields)}
    assert OpenPage(olive.player, f"{url}teams").save(**names)
    assert OpenPage(olive.player, f"{url}teams").save(count=3)
    assert season.teams.count() == 250
    assert OpenPage(olive.player, f"{url}divisions").save(**dict.fromkeys(fields[:400], 2))
    assert season.division_places.filter(division=2).count() == 400


def test_a_net_events_teams_say_net_before_play(olive):
    event = make.event(olive, net=True)
    teams.pick(olive, event, 2, [("Reds", roster(olive, 2))])
    page = signed_in(olive.player).get(f"{event.get_absolute_url()}?board=teams")
    assert "Teams, best 2 net" in text(page)
