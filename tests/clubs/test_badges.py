"""A member's colour and mark stay theirs, and go wherever they are named."""

import pytest
from django.test import Client

from clubs.members import joining
from clubs.tablets import playing
from common.people import badge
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
