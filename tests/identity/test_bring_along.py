"""The offer of a guest's rounds stands until it is answered."""

import pytest

from clubs.members import removal
from courses import cards, competitions
from tests.support import builders as make
from tests.support.builders import signed_in, text
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db

OFFER = "has rounds that may be yours"


def sign_in(client, account):
    return client.post("/signin", {"username": account.username, "password": PASSWORD}, follow=True)


def test_an_unanswered_offer_is_in_history_and_outlasts_signing_out():
    card, account = make.card_of(make.course(), "Guest", [5]), make.account()
    client = signed_in(card.player)
    sign_in(client, account)
    client.post("/account/bring-along")
    assert OFFER in text(client.get("/switch"))
    client.post("/switch")
    sign_in(client, account)
    assert OFFER in text(client.get("/history/"))
    client.post("/account/bring-along", {"bring": "1"})
    assert account.cards.get() == card
    assert OFFER not in text(client.get("/history/"))


def test_two_guests_are_asked_about_in_turn_and_an_old_answer_touches_neither():
    account = make.account()
    first, second = (make.card_of(make.course(), name, [5]).player for name in ("One", "Two"))
    for guest in (first, second):
        sign_in(client := signed_in(guest), account)
    for answer in ("discard", "bring"):
        page = client.post("/account/bring-along", {answer: "1", "guest": second.pk}, follow=True)
        assert page.context["guest"] == first
    assert not account.cards.exists()


def test_a_guest_who_shuts_out_a_lost_device_takes_the_offer_back():
    guest = make.card_of(make.course(), "Guest", [5]).player
    lost, kept = signed_in(guest), signed_in(guest)
    sign_in(lost, make.account())
    kept.post("/account/sign-out")
    assert OFFER not in text(lost.get("/history/"))


def test_the_page_names_each_result_that_would_change(clock):
    guest, account, daily = make.guest("Guest"), make.account(), competitions.today()
    cards.start(daily, guest)
    make.play(cards.start(daily, account))
    page = text(sign_in(signed_in(guest), account))
    assert daily.name in page
    assert "has no move on it" in page
    assert daily.cards.count() == 2


def test_the_page_says_that_a_removal_still_stands_and_asks_again_when_more_would_change(clock):
    olive, account = make.club(), make.account()
    removal.remove(olive, make.member(olive, "Ann", account))
    guest = make.member(olive, "Annie")
    page = sign_in(client := signed_in(guest.player), account)
    assert "an organiser has to let you in again" in text(page)
    make.enter(guest, make.event(olive), [5])
    for _again in range(2):
        assert not account.cards.exists()
        answer = {"bring": "1", "agreed": page.context["signature"]}
        page = client.post("/account/bring-along", answer, follow=True)
        assert ("Medal\u2069: you are withdrawn" in text(page)) != account.cards.exists()
    assert account.cards.get().status == "WD"
