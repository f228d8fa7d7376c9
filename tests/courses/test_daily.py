import threading
from collections import deque
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client

from analysis import designer
from courses import cards, competitions
from courses.models import Course, Scorecard
from courses.stored_scores import fault
from golfengine import Position, Rules
from golfengine.solver.best import best_score
from golfsite.hosting.upkeep import schedule
from players.models import Device
from tests.support import builders as make
from tests.support.builders import JsonClient, summary, text
from tests.support.groups import family

TODAY = "/courses/daily-2026-10-01"


@pytest.mark.django_db
def test_todays_course_is_sealed_with_one_round_each(clock):
    script = make.api(make.guest())
    terms = script.get(TODAY).json()
    assert (terms["deals"], terms["rating"], terms["rules"], terms["undo"]) == (
        None,
        None,
        "queens",
        "fair",
    )
    assert min(competitions.today().course.deals) > 10**10
    assert 'action="/c/daily-2026-10-01"' in text(Client().get("/"))
    script.post(f"{TODAY}/rounds")
    make.play(competitions.today().cards.get())
    assert script.post(f"{TODAY}/rounds").status_code == 409
    assert JsonClient().get("/courses/daily-2026-10-03").status_code == 404


@pytest.mark.django_db
def test_a_past_day_keeps_its_result_and_is_played_as_practice(clock):
    daily = competitions.today()
    make.play(cards.start(daily, make.guest("Unconfirmed")), confirm_last=False)
    late = make.play(cards.start(daily, make.guest("Late")), holes=8)
    clock.shift(timedelta(days=1))
    script = make.api(late.player)
    assert len(script.get(TODAY).json()["deals"]) == 9
    assert script.post(f"{TODAY}/rounds").json()["ranked"] is False
    board = script.get(f"{TODAY}/leaderboard").json()
    assert summary(board) == [("1", "Unconfirmed"), ("NR", "Late")]
    assert board["others"][0]["note"] == "Time ran out on hole 9"


@pytest.mark.django_db
def test_a_course_is_open_and_secret_while_its_date_lasts_anywhere(clock):
    def at(day, hour, minute):
        clock.move_to(datetime(2026, 10, day, hour, minute, tzinfo=UTC))
        return JsonClient().get("/courses/daily-2026-10-05")

    assert at(4, 9, 59).status_code == 404
    assert at(4, 10, 0).json()["deals"] is at(6, 11, 59).json()["deals"] is None
    assert len(at(6, 12, 0).json()["deals"]) == 9


@pytest.mark.django_db
def test_moving_the_servers_zone_closes_nothing_early(clock, settings):
    group, ann = family("Ann")
    card = make.play(cards.start(competitions.today(), ann), holes=1)
    settings.TIME_ZONE = "America/Los_Angeles"
    clock.move_to(datetime(2026, 10, 2, 6, 59, tzinfo=UTC))
    assert make.api(ann).post(f"{TODAY}/rounds").json() == {"id": card.pk, "ranked": True}
    board = make.api(ann).get(f"/groups/{group.code}/daily").json()
    assert (board["date"], board["closed"]) == ("2026-10-01", False)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("zone", "day", "stored"),
    [("Pacific/Auckland", 2, "Pacific/Auckland"), ("../../etc", 1, ""), ("America", 1, "")],
)
def test_play_means_the_course_of_the_devices_own_date(clock, zone, day, stored):
    browser = Client()
    assert 'action="/c/daily-2026-10-01"' in text(browser.get("/"))
    browser.cookies["par45-zone"] = zone
    browser.post("/c/daily-2026-10-01", {"name": "Kiri", "ranked": "1"})
    assert Scorecard.objects.get().competition.code == f"daily-2026-10-0{day}"
    assert Device.objects.get().zone == stored
    browser.cookies["par45-zone"] = "Europe/London"
    browser.get("/")
    assert Device.objects.get().zone == "Europe/London"


@pytest.mark.django_db
def test_every_hole_can_be_cleared_and_the_first_visitor_waits_for_no_search(clock, monkeypatch):
    monkeypatch.setattr(designer, "design_daily", designer.design_daily.__wrapped__)
    monkeypatch.setattr(designer, "_spare_dailies", deque(maxlen=1))
    monkeypatch.setattr(schedule, "_keep_looking", lambda: None)
    schedule.start()
    assert not Course.objects.exists()
    monkeypatch.setattr(designer, "design_daily", None)
    assert "Every hole can be cleared." in text(Client().get("/c/daily-2026-10-01"))
    deals = Course.objects.get().deals
    assert [best_score(Position.deal(deal, Rules.QUEENS)) <= 0 for deal in deals] == [True] * 9


@pytest.mark.django_db
def test_stopping_at_three_is_a_short_round_though_its_last_hole_was_never_confirmed(clock):
    card = make.play(cards.start(competitions.today(), make.guest()), 3, confirm_last=False)
    clock.shift(timedelta(days=1))
    (row,) = JsonClient().get(f"{TODAY}/leaderboard").json()["others"]
    card.refresh_from_db()
    assert (row["thru"], row["note"], card.short, fault(card)) == (3, "Three holes", True, None)


@pytest.mark.django_db(transaction=True)
def test_racing_first_requests_make_one_course(clock, monkeypatch):
    all_have_looked, lay_out, seen = threading.Barrier(4), competitions.lay_out, []

    def lay_out_together(*arguments, **terms):
        all_have_looked.wait(30)
        return lay_out(*arguments, **terms)

    def request():
        seen.append(competitions.today().course.deals)
        connection.close()

    monkeypatch.setattr(competitions, "lay_out", lay_out_together)
    threads = [threading.Thread(target=request) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == [Course.objects.get().deals] * 4
