"""A course made for now waits for its maker's countdown."""

from datetime import timedelta

import pytest
from django.test import Client

from courses.models import Scorecard
from players.models import Player
from tests.support import builders as make

pytestmark = pytest.mark.django_db


def refusal(response):
    return response.status_code, response.json()["code"]


def test_play_opens_five_seconds_after_the_maker_starts_it(clock):
    maker, friend = make.api(make.guest()), make.api(make.guest("Bob"))
    made = maker.post("/courses", name="Now", together=True).json()
    path = f"/courses/{made['code']}"
    assert (made["together"], made["opens"]) == (True, None)
    assert refusal(maker.post(f"{path}/rounds")) == (409, "not_started")
    assert refusal(friend.post(f"{path}/start")) == (403, "not_maker")

    opens = maker.post(f"{path}/start").json()["opens"]
    clock.shift(timedelta(seconds=3))
    assert maker.post(f"{path}/start").json()["opens"] == opens
    assert refusal(friend.post(f"{path}/rounds")) == (409, "not_started")
    assert not Scorecard.objects.exists()

    clock.shift(timedelta(seconds=2))
    assert friend.post(f"{path}/rounds").json()["ranked"]
    clock.shift(timedelta(days=3))
    assert make.api(make.guest("Late")).post(f"{path}/rounds").json()["ranked"]


def test_an_ordinary_course_has_no_start():
    maker = make.guest()
    refused = make.api(maker).post(f"/courses/{make.course(creator=maker).code}/start")
    assert refusal(refused) == (409, "not_together")


def test_giving_a_name_before_the_start_only_brings_a_friend_into_the_lobby(clock):
    maker, friend = make.guest(), Client()
    url = make.course(creator=maker, together=True).get_absolute_url()
    assert friend.post(url, {"name": "Bob"}).url == url
    assert friend.post(url).url == url
    assert friend.post(f"{url}/start").status_code == 403
    assert not Scorecard.objects.exists()

    lobbies = [make.text(client.get(url)) for client in (friend, make.signed_in(maker))]
    assert [f"{url}/start" in page for page in lobbies] == [False, True]
    assert all('aria-label="QR code"' in page and ">Play<" not in page for page in lobbies)
    assert make.signed_in(maker).post(f"{url}/start").url == url
    clock.shift(timedelta(seconds=5))
    table = friend.post(url).url
    assert table == Player.objects.get(name="Bob").cards.get().get_absolute_url()
