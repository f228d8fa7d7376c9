"""A member's colour and mark stay theirs, and go wherever they are named."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from clubs.events import teams
from clubs.knockouts import planning as knockouts
from clubs.members import joining, merging
from clubs.seasons import planning as seasons
from clubs.tablets import playing
from common.people import badge, badge_number
from tests.support import builders as make

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive(clock):
    return make.club()


def on_a_tablet(olive, doris):
    playing.start(doris, make.event(olive))


def by_her_slip(olive, doris):
    Client().post(f"/member/{doris.link}")


def by_the_join_link(olive, doris):
    Client().post(f"/join/{olive.club.invite}", {"name": "doris"})
    joining.approve(olive, olive.club.members.pending().get())


@pytest.mark.parametrize("claim", [by_her_slip, by_the_join_link])
@pytest.mark.parametrize("before", [[], [on_a_tablet]])
def test_a_name_on_the_roster_keeps_its_badge_on_the_way_to_a_phone(olive, before, claim):
    joining.add_roster(olive, ["Al", "Bo", "Cy", "Doris"])
    doris = olive.club.members.get(name="Doris")
    hers = badge(doris.entrant)
    for step in (*before, claim):
        earlier = doris.player_id
        step(olive, doris)
        doris.refresh_from_db()
        assert doris.player_id != earlier
        assert badge(doris.player_id) == hers
    assert doris.has_device
    assert make.guest().pk > doris.player_id


def test_each_page_that_names_a_member_shows_their_badge(olive, clock):
    ann, bob = make.member(olive, "Ann"), make.member(olive, "Bob")
    season, client = seasons.create(olive, "Winter"), make.signed_in(olive.player)
    event = make.event(olive, season=season)
    teams.pick(olive, event, 1, [("Reds", [ann, bob])])
    make.enter(ann, event, [4] * 9)
    clock.shift(timedelta(hours=3))
    cup = knockouts.create(olive, make.terms(), [ann, bob], 1)
    pages = {
        olive.club: f" honours log members members/print handicaps handicaps/{ann.pk}",
        event: " ?board=teams",
        season: " teams divisions ?board=eclectic print",
        cup: f" award/{cup.events.get().matches.get().pk}",
    }
    urls = [it.get_absolute_url() + end for it, ends in pages.items() for end in ends.split(" ")]
    for url in urls:
        page = make.text(client.get(url))
        beside = re.findall(
            r'(<span class="badge"[^>]*></span>)?(?:<(?:a|strong)[^>]*>)?<bdi>Ann<', page
        )
        assert set(beside) == {badge(ann.player_id)}, url
    assert f"<h1>{badge(ann.player_id)}" in make.text(client.get(ann.get_absolute_url()))


def test_results_from_before_a_merge_show_the_badge_that_goes_on(olive, clock):
    ann, annie, bob = (make.member(olive, name) for name in ("Ann", "Annie", "Bob"))
    season, client = seasons.create(olive, "Winter"), make.signed_in(olive.player)
    event = make.event(olive, season=season, skins=True)
    teams.pick(olive, event, 1, [("Reds", [ann, bob])])
    cup = knockouts.create(olive, make.terms(), [ann, bob], 1)
    for contest in (event, cup.events.get()):
        make.enter(ann, contest, [4] * 9)
    clock.shift(timedelta(hours=3))
    client.post(f"{season.get_absolute_url()}end")
    earlier = badge(was := ann.player_id)

    merging.merge(olive, ann, annie, device=annie.pk)
    assert badge(ann.player_id) != earlier
    pages = {
        olive.club: " honours",
        event: " ?board=teams ?board=skins screen",
        season: " ?board=eclectic",
        cup: " screen",
    }
    urls = [it.get_absolute_url() + end for it, ends in pages.items() for end in ends.split(" ")]
    for url in urls:
        page = make.text(client.get(url))
        assert badge(ann.player_id) in page, url
        assert earlier not in page, url
    live = client.get(event.get_absolute_url()).context["live"]
    assert live["people"] == {was: ann.player_id}


def test_those_who_walk_in_after_a_rosters_name_look_like_nobody_on_it():
    roster = {badge(-member) for member in range(1, 41)}
    assert len(roster) == 40
    assert not roster & {badge(badge_number(-member) + 1) for member in range(1, 41)}


def test_a_request_shows_the_badge_of_whoever_is_asking(olive):
    joining.add_roster(olive, ["Doris"])
    hers = badge(olive.club.members.get(name="Doris").entrant)
    Client().post(f"/join/{olive.club.invite}", {"name": "Doris"})
    assert f"<p>{hers}Someone says" in make.text(make.signed_in(olive.player).get("/about"))
