"""Any form can be sent twice: by a second tap, a reload, Back or another tab."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import OperationalError

from courses.models import Competition
from players import accounts
from players.models import Player, SentForm
from tests.support import builders as make
from tests.support.builders import everything_stored, text
from tests.support.forms import Browser
from tests.support.server import PASSWORD, Visitor

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "a-different-phrase"


def shown(response):
    return re.search(r'id="(?:code|token)"(?: value="|>)([\w-]+)', text(response))[1]


def signing_up(browser):
    return "/signup", browser.fill("/signup", name="Ann", username="ann", password=PASSWORD)


def signing_up_as_a_guest(browser):
    make.sign_in(browser, make.guest())
    return signing_up(browser)


def recovering(browser):
    code = accounts.new_recovery_code(make.account(username="ann"))
    return "/recover", browser.fill("/recover", username="ann", code=code, password=NEW_PASSWORD)


def signed_in_at(path, page=None, **fields):
    def prepare(browser):
        make.sign_in(browser, make.account(username="ann"))
        return path, browser.fill(page or path, **fields)

    return prepare


SHOWING_SECRETS = {
    "sign up": signing_up,
    "sign up as a guest": signing_up_as_a_guest,
    "recover": recovering,
    "new recovery code": signed_in_at("/account/recovery-code", current=PASSWORD),
    "token": signed_in_at("/account/tokens", name="bot"),
    "device link": signed_in_at("/account/device", page="/account/"),
}


@pytest.mark.parametrize("prepare", SHOWING_SECRETS.values(), ids=SHOWING_SECRETS)
def test_a_second_tap_and_a_reload_show_the_same_secret_and_change_nothing(prepare):
    browser = Browser()
    path, form = prepare(browser)
    second_tap = browser.as_it_is_now()
    secret, stored = shown(browser.post(path, form, follow=True)), everything_stored()
    for sender in (second_tap, browser):
        assert shown(sender.post(path, form, follow=True)) == secret
    assert everything_stored() == stored
    assert second_tap.player().username == browser.player().username == "ann"
    assert secret.replace("-", "").lower() not in stored


@pytest.mark.parametrize("prepare", SHOWING_SECRETS.values(), ids=SHOWING_SECRETS)
def test_the_next_person_at_the_device_gets_neither_the_secret_nor_the_login(prepare):
    browser = Browser()
    path, form = prepare(browser)
    browser.post(path, form)
    browser.post("/switch", browser.fill("/switch"))
    if "password" in form:
        form["password"] = "not known to them"
    assert not re.search('id="(code|token)"', text(browser.post(path, form, follow=True)))
    assert browser.player() is None


@pytest.mark.parametrize("prepare", SHOWING_SECRETS.values(), ids=SHOWING_SECRETS)
def test_a_secret_survives_a_change_of_language_and_goes_once_it_is_dismissed(prepare):
    browser = Browser()
    page = browser.post(*prepare(browser)).url
    secret = shown(browser.get(page))
    assert shown(browser.post("/language", {"language": "fr", "next": page}, follow=True)) == secret
    elsewhere = Browser(browser.player())
    assert secret not in text(elsewhere.get(page, follow=True))
    browser.post("/account/seen", browser.fill(page))
    assert secret not in text(browser.get(page, follow=True))


def test_another_browser_with_the_same_form_gets_nothing():
    browser, other = Browser(), Browser()
    path, form = SHOWING_SECRETS["token"](browser)
    browser.post(path, form)
    other.get("/signin")
    assert other.post(path, form).status_code == 403
    assert other.player() is None


def test_a_copy_of_cookies_that_were_signed_out_cannot_pick_up_the_new_login():
    browser = Browser(make.guest())
    form, other_form = browser.fill("/account/"), browser.fill("/account/")
    copy = browser.as_it_is_now()
    browser.post("/account/sign-out", form)
    for path in ("/account/sign-out", "/account/device"):
        copy.post(path, other_form | {"after-back": ""})
    assert copy.player() is None
    assert browser.player()


def test_a_fresh_page_or_other_values_make_a_new_form():
    browser = Browser(player := make.account())
    form = browser.fill("/account/tokens", name="bot")
    for each in (form, form | {"name": "other"}, browser.fill("/account/tokens", name="other")):
        browser.post("/account/tokens", each)
    assert player.tokens.count() == 3


def test_back_then_the_same_button_makes_no_twin():
    browser = Browser(make.guest())
    first = browser.post("/new", browser.fill("/new", name="Friday"))
    again = browser.post("/new", browser.fill("/new", name="Friday") | {"after-back": ""})
    assert again["Location"] == first["Location"]
    assert Competition.objects.filter(name="Friday").count() == 1


def test_back_finds_a_series_though_its_form_now_offers_that_season():
    olive = make.club()
    browser, path = Browser(olive.player), f"/clubs/{olive.club.code}/new"
    shown = browser.get(path).context["form"]
    form = {field.name: field.value() for field in shown if field.value() not in (None, False)}
    form |= {"kind": "series", "weeks": 2}
    first = browser.post(path, browser.fill(path, **form))
    again = browser.post(path, browser.fill(path, **form, season="") | {"after-back": ""})
    assert (again.status_code, again.get("Location")) == (302, first["Location"])


def test_a_refused_form_is_judged_afresh(clock):
    player, browser = make.account(), Browser(make.guest())
    for _ in range(10):
        browser.post("/signin", browser.fill("/signin", username=player.username, password="no"))
    form = browser.fill("/signin", username=player.username, password=PASSWORD)
    assert "Too many" in text(browser.post("/signin", form))
    clock.shift(timedelta(minutes=16))
    browser.post("/signin", form)
    assert browser.player() == player


@pytest.mark.parametrize("cookie_arrived", [False, True])
def test_play_in_two_tabs_makes_one_guest_and_one_round(cookie_arrived):
    course, browser = make.course(), Browser()
    page = course.get_absolute_url()
    forms = browser.fill(page, name="Ann"), browser.fill(page, name="ann ")
    second_tab = browser if cookie_arrived else browser.as_it_is_now()
    places = {browser.post(page, forms[0])["Location"], second_tab.post(page, forms[1])["Location"]}
    assert places == {course.cards.get().get_absolute_url()}
    assert second_tab.player() == browser.player() == Player.objects.get()


def test_a_form_is_stored_with_what_it_made_or_not_at_all(monkeypatch):
    def busy(*_, **__):
        raise OperationalError("database is locked")

    browser = Browser(make.guest())
    form = browser.fill("/new", name="Friday")
    with monkeypatch.context() as patch:
        patch.setattr(SentForm, "save", busy)
        assert browser.post("/new", form).status_code == 503
    assert not Competition.objects.filter(name="Friday").exists()
    with monkeypatch.context() as patch:
        # As if the process died straight after the work's commit.
        patch.setattr("players.repeats._Sending.finish", busy)
        first = browser.post("/new", form)
    assert browser.post("/new", form).url == first.url
    assert Competition.objects.filter(name="Friday").count() == 1


def test_a_twin_that_another_process_stored_first_is_rolled_back(monkeypatch):
    browser = Browser(make.guest())
    form = browser.fill("/new", name="Friday")
    first = browser.post("/new", form)
    monkeypatch.setattr("players.repeats._Sending.answer_if_repeated", lambda *_: None)
    assert browser.post("/new", form).url == first.url
    assert Competition.objects.filter(name="Friday").count() == 1


def test_45_taps_at_once_on_a_real_server_get_one_answer_and_hold_up_nobody(server):
    visitor = Visitor(server)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', visitor.get("/new").text)[1]
    form = {"csrfmiddlewaretoken": token, "name": token[:20], "difficulty": "hard"}
    with ThreadPoolExecutor(45) as pool:
        taps = [pool.submit(visitor.post, "/new", data=form) for _ in range(45)]
        assert server.http.get("/daily/").status_code == 200
    assert len({tap.result().headers["Location"] for tap in taps}) == 1
    assert visitor.get("/new").text.count(token[:20]) == 1


def test_a_page_left_open_cannot_post_as_whoever_is_playing_now():
    course, browser = make.course(), Browser(make.guest("Ann"))
    page = course.get_absolute_url()
    anns = browser.fill(page)
    browser.post("/switch", browser.fill("/switch"))
    cats = browser.fill(page, name="Cat")
    browser.post(page, browser.fill(page, name="Bob"))
    for form in (anns, cats):
        assert "is playing on this device now" in text(browser.post(page, form))
    assert [card.name for card in course.cards.all()] == ["Bob"]


def test_a_view_that_creates_makes_no_twin_even_from_a_fresh_page():
    browser = Browser(make.guest())
    places = [
        browser.post("/groups/new", browser.fill("/groups/new", name=name))["Location"]
        for name in ("Home", "Home", "Work")
    ]
    assert places[0] == places[1] != places[2]


def test_a_switch_turned_back_since_is_switched_again_from_the_old_page():
    olive = make.club()
    event, browser = make.event(olive), Browser(olive.player)
    page = event.get_absolute_url()
    on, off = browser.fill(page), browser.fill(page, off="1")
    for form, public in ((on, True), (off, False), (on, True), (off | {"after-back": ""}, False)):
        browser.post(f"{page}publish", form)
        event.refresh_from_db()
        assert bool(event.public) == public
