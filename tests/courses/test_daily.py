import threading
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client

from courses import cards, competitions
from courses.models import Competition, Course
from tests.support import builders as make
from tests.support.builders import JsonClient, summary, text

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
    assert JsonClient().get("/courses/daily-2026-10-02").status_code == 404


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
def test_the_day_ends_at_midnight_in_the_hosts_zone(clock, settings):
    settings.TIME_ZONE = "Europe/London"
    clock.move_to(datetime(2026, 10, 24, 23, 30, tzinfo=UTC))
    code = competitions.today().code
    daily = Competition.objects.get(code=code)
    assert code == "daily-2026-10-25"
    assert daily.closes - daily.opens == timedelta(hours=25)


@pytest.mark.django_db(transaction=True)
def test_racing_first_requests_make_one_course(clock, monkeypatch):
    all_have_looked, lay_out, seen = threading.Barrier(4), competitions.lay_out, []

    def lay_out_together(*arguments):
        all_have_looked.wait(30)
        return lay_out(*arguments)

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
