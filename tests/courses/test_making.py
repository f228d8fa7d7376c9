import html
from datetime import timedelta

import pytest
from django.test import Client

from courses import cards, competitions
from courses.models import Competition, Scorecard
from golfengine import Position, best_score
from tests.support import builders as make
from tests.support.builders import JsonClient, signed_in, text
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db

BIG = "9007199254740993"


def submit(client=None, **fields):
    return (client or Client()).post("/new", {"name": "Links", "hints": "on", **fields})


@pytest.mark.parametrize("typed", ["1-9", "#1, #2, #3, 4;5\t6\r\n007 ８ ms9,"])
def test_the_form_makes_a_course_with_the_default_terms(typed):
    made = competitions.find(submit(deals=typed).url.removeprefix("/c/"))
    assert made.course.deals == tuple(range(1, 10))
    assert (made.course.rules, made.undo, made.hints) == ("queens", "fair", True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 2 3 4 5 6 7 8", "reads as 8"),
        ("1-8 3", "Deal 3 is repeated"),
        ("1-8 1.5", "“1.5” is not a whole number"),
        ("1-999999999", "a range of 999999999"),
        (" ".join(f"{n},234" for n in range(1, 10)), "reads as 18: 1 · 234 · 2"),
    ],
)
def test_bad_numbers_get_their_cause_and_the_form_keeps_what_was_typed(typed, cause):
    page = html.unescape(text(submit(deals=typed, rules="wrap")))
    assert cause in page
    assert typed in page
    assert 'value="Links"' in page
    assert 'value="wrap" checked' in page
    assert not Competition.objects.exists()
    refused = make.api(make.guest()).post("/courses", name="Links", deals=typed)
    assert (refused.status_code, refused.json()["code"]) == (400, "bad_deals")
    assert cause in refused.json()["message"]


def test_without_numbers_nine_different_deals_are_picked():
    submit()
    submit(deals="")
    first, second = (made.course.deals for made in Competition.objects.all())
    assert len(set(first)) == 9
    assert first != second


def test_one_tap_makes_a_course_and_the_api_keeps_its_own_defaults(clock):
    made = competitions.find(submit(name="").url.removeprefix("/c/"))
    assert (made.name, made.together) == ("Nine holes, 1 October", False)
    assert competitions.find(submit(together="on").url.removeprefix("/c/")).waiting
    called = make.api(make.guest()).post("/courses", name="Old").json()
    assert (called["rules"], called["undo"]) == ("strict", "free")


def test_typed_numbers_are_never_replaced():
    submit(pick="1", deals="1-9")
    assert Competition.objects.get().course.deals == tuple(range(1, 10))


@pytest.mark.parametrize(("wish", "value"), [("difficulty", "easy"), ("clearable", True)])
def test_a_wish_about_the_pick_is_not_dropped_in_silence_beside_typed_numbers(wish, value):
    page = text(submit(deals="1-9", **{wish: value}))
    assert "needs us to pick the holes" in page
    assert "<details open>" in page
    assert not Competition.objects.exists()
    made = make.api(make.guest()).post("/courses", name="Links", deals="1-9", **{wish: value})
    assert (made.status_code, made.json()["ignored"]) == (201, [wish])


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_a_course_is_built_to_order(difficulty):
    submit(rules="queens", difficulty=difficulty, clearable="on")
    course = Competition.objects.get().course
    assert course.difficulty == difficulty
    assert all(best_score(Position.deal(deal, "queens")) <= 0 for deal in course.deals)


@pytest.mark.parametrize("deals", [[int(BIG), *range(2, 10)], [BIG, *"23456789"], f"{BIG} 2-9"])
def test_a_long_number_comes_back_digit_for_digit(deals):
    made = make.api(make.guest()).post("/courses", name="Long", deals=deals).json()
    assert made["deals"] == [BIG, *"23456789"]
    assert made["par"] == 45
    assert JsonClient().get(f"/courses/{made['code']}").json() == made
    assert BIG in text(Client().get(f"/c/{made['code']}"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "name"),
        ({"name": "x", "rules": "loose"}, "rules"),
        ({"name": "x", "deals": [1.5, *range(2, 10)]}, "deals"),
        ({"name": "x", "deals": []}, "nine"),
        ({"name": "x" * 61}, "at most 60"),
    ],
)
def test_the_api_names_the_field_that_is_wrong(body, cause):
    refused = make.api(make.guest()).post("/courses", **body)
    assert refused.status_code == 400
    assert cause in refused.json()["message"]


@pytest.mark.parametrize("body", [b"{", b"[]", b"null", b"\xff", b"[" * 100_000, b'"x"'])
def test_a_body_that_is_not_an_object_is_refused_in_the_usual_shape(body):
    refused = Client().post("/api/v1/players", body, content_type="application/json")
    assert refused.status_code == 400
    assert set(refused.json()) == {"code", "message"}


def test_a_course_made_before_giving_a_name_belongs_to_its_maker():
    client = Client()
    url = submit(client, deals="1-9").url
    client.post(url, {"name": "Ann"})
    client.post(f"{url}/manage", {"name": "Renamed"})
    assert Competition.objects.get().name == "Renamed"


def test_a_maker_without_a_name_finds_renames_and_manages_their_course():
    maker, stranger = Client(), Client()
    url = submit(maker).url
    card = make.card_of(Competition.objects.get(), "Rude", [5])
    assert f'href="{url}"' in text(maker.get("/new"))
    assert f'href="{url}/manage"' in text(maker.get(url))
    assert url not in text(stranger.get("/new"))
    for client, name, hidden in [(stranger, "Links", False), (maker, "Renamed", True)]:
        client.post(f"{url}/manage", {"name": "Renamed"})
        client.post(f"{url}/remove/{card.pk}")
        card = Scorecard.objects.get()
        assert (card.competition.name, card.hidden) == (name, hidden)


def test_a_name_given_anywhere_claims_the_course():
    client = Client()
    submit(client)
    client.post("/signup", {"name": "Ann", "username": "ann", "password": PASSWORD})
    assert Competition.objects.get().creator.username == "ann"


def test_play_on_a_page_left_open_overnight_starts_todays_course(clock):
    yesterday, client = competitions.today(), Client()
    url = yesterday.get_absolute_url()
    assert 'name="ranked"' in text(client.get(url))
    clock.shift(timedelta(days=1))
    client.post(url, {"name": "Ann", "ranked": "1"})
    assert competitions.today().cards.get().ranked
    assert 'name="ranked"' not in text(client.get(url))
    client.post(url)
    assert not yesterday.cards.get().ranked


def test_fetching_a_link_starts_nothing_and_gives_a_preview():
    competition = make.course(name='"><b>x</b>')
    page = text(Client().get(competition.get_absolute_url()))
    assert '<meta property="og:title" content="&quot;&gt;&lt;b&gt;x&lt;/b&gt;">' in page
    assert "<b>x" not in page
    assert 'aria-label="QR code"' in page
    assert not competition.cards.exists()


def test_a_loopback_link_says_how_to_mend_it(settings):
    url = make.course().get_absolute_url()
    assert "make run HOST=0.0.0.0" in text(Client().get(url, headers={"Host": "localhost:8000"}))
    settings.PUBLIC_URL = "http://golf.example.org"
    page = text(Client().get(url, headers={"Host": "localhost:8000"}))
    assert f"http://golf.example.org{url}" in page
    assert "only on this machine" not in page


def test_a_refused_name_comes_back_on_the_course_page():
    page = text(Client().post(make.course().get_absolute_url(), {"name": "n" * 41}))
    assert "at most 40" in page
    assert "n" * 41 in page


def test_forms_need_their_csrf_token_and_a_cookie_cannot_write_to_the_api():
    competition, client = make.course(), Client(enforce_csrf_checks=True)
    make.sign_in(client, make.guest())
    assert client.post(competition.get_absolute_url()).status_code == 403
    assert client.post(f"/api/v1/courses/{competition.code}/rounds").status_code == 401
    assert "default-src 'self'" in client.get("/")["Content-Security-Policy"]


def test_the_home_page_offers_unfinished_rounds():
    card = make.card_of(make.course(name="Half done"), "Ann", [4, 4, 4])
    page = text(signed_in(card.player).get("/"))
    assert "Half done" in page
    assert f'href="/rounds/{card.pk}"' in page


def test_unnamed_courses_of_one_day_can_be_told_apart():
    made = [competitions.share_course(None, "1-9", creator=None, address="") for _ in range(3)]
    first = made[0].name
    assert [course.name for course in made[1:]] == [f"{first} (2)", f"{first} (3)"]


def test_practice_left_half_way_hides_nothing_and_can_be_discarded():
    ranked = make.card_of(make.course(), "Ann", [5] * 9)
    course, browser = ranked.competition, signed_in(ranked.player)
    practice = make.score(cards.start(course, ranked.player), [4, 4])
    page = text(browser.get(course.get_absolute_url()))
    for offer in ("Rematch", ranked.get_absolute_url(), f"/rounds/{practice.pk}/discard"):
        assert offer in page
    browser.post(f"/rounds/{practice.pk}/discard")
    counted = cards.start(make.course(), ranked.player)
    for card in (ranked, counted):
        assert browser.post(f"/rounds/{card.pk}/discard").status_code == 409
    assert set(ranked.player.cards.all()) == {ranked, counted}
