"""Starting a club night, holding it, extending it and closing it."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.events import planning
from clubs.events.terms import Terms
from clubs.night import running
from clubs.seasons import ending
from clubs.seasons import planning as seasons
from golfengine import Rules
from tests.support import builders as make
from tests.support.nights import Night, at_the_table, path_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive(clock):
    return make.club()


def test_one_tap_makes_a_sealed_evening_and_a_second_finds_it(olive):
    home, phone = olive.club.get_absolute_url(), make.signed_in(olive.player)
    assert "Start club night" in phone.get(home).text
    assert "club night" not in make.signed_in(make.member(olive, "Ann").player).get(home).text
    taps = [each.post(f"{home}night") for each in (phone, phone, make.signed_in(olive.player))]
    event = olive.club.events.get()
    assert {tap.url for tap in taps} == {f"{event.get_absolute_url()}night"}
    terms = Terms.of(event)
    assert (terms.sealed, terms.walk_ins, event.competition.live) == (True, True, True)
    assert terms.closes - terms.opens == timedelta(hours=3)
    assert f'href="{event.get_absolute_url()}screen"' in phone.get(taps[0].url).text
    assert "Start club night" not in phone.get(home).text


def test_it_takes_the_last_nights_terms_but_not_its_course_note_or_double_points(olive, clock):
    season = seasons.create(olive, "Winter", [10, 6])
    kept = {"rules": Rules.STRICT, "format": "stableford", "net": True, "skins": True}
    once = {"sealed": False, "deals": "1-9", "double": True, "note": "Bring cake"}
    last = make.event(olive, walk_ins=True, season=season, **kept, **once)
    clock.shift(timedelta(days=3))
    make.event(olive, name="A medal since", hints=True)
    clock.shift(timedelta(days=4))
    event = running.start(olive)
    now = Terms.of(event)
    times = {"name": now.name, "opens": now.opens, "closes": now.closes}
    assert now == Terms(**times, walk_ins=True, season=season, **kept)
    assert event.competition.course.deals != last.competition.course.deals
    planning.close_now(olive, event)
    ending.end(olive, season)
    again = running.start(olive)
    assert (again.season, again.name) == (None, f"{event.name} (2)")


@pytest.mark.parametrize("walk_ins", [True, False])
def test_a_week_of_a_league_that_is_on_tonight_is_the_night(olive, walk_ins):
    series = seasons.create_series(olive, make.terms(walk_ins=walk_ins), 3, None, [10, 6])
    assert running.start(olive) == series.events.in_order().first()


def test_an_event_of_a_whole_week_is_not_the_night(olive):
    week = make.event(olive, hours=7 * 24, walk_ins=True)
    assert running.start(olive) != week


def test_a_held_start_lets_everyone_in_together_with_all_their_time(olive, clock):
    night = Night(olive)
    night.do("hold"), night.do("hold")
    ann = night.scan("Ann")
    assert "Everyone starts together" in ann.text
    assert path_of(ann.client.post(f"{night.url}tee", follow=True)) == f"{night.url}tee"
    assert not night.event.entries.exists()
    assert [person.name for person in night.screen().context["room"].everyone] == ["Ann"]
    assert "Waiting for the start" in night.screen().text

    clock.shift(timedelta(minutes=40))
    night.do("release")
    opens = night.event.competition.opens
    night.do("release")
    assert night.event.competition.opens == opens < timezone.now() + timedelta(seconds=11)
    assert night.event.competition.closes - opens == timedelta(hours=3)
    clock.shift(timedelta(seconds=11))
    assert at_the_table(ann.client.post(f"{night.url}tee", follow=True))
    assert at_the_table(night.scan("Late Len"))


def test_a_held_night_shows_no_time_until_it_is_given_one(olive):
    night, phone = Night(olive), make.signed_in(make.member(olive, "Ann").player)
    night.do("hold")
    for path in (night.url, olive.club.get_absolute_url()):
        assert "Everyone starts together" in phone.get(path).text
    soon = timezone.now() + timedelta(minutes=20)
    planning.change(olive, night.event, replace(Terms.of(night.event), opens=soon))
    assert "Starts in" in night.screen().text


def test_a_held_night_is_found_again_though_something_else_is_open(olive):
    make.event(olive, name="League", hours=100)
    night, phone = Night(olive), make.signed_in(make.member(olive, "Ann").player)
    night.do("hold")
    home = phone.get(olive.club.get_absolute_url()).text
    assert home.index("I am here") < home.index("League")
    today = phone.get("/").text
    assert today.index(night.url) < today.index("Waiting for the start") < today.index("League")


def test_it_cannot_be_held_once_someone_has_started(olive):
    night = Night(olive)
    night.scan("Ann")
    assert 'value="hold"' not in night.desk().text
    assert "too late to move the start" in night.do("hold").text
    assert night.event.competition.live


def test_next_weeks_night_is_not_pulled_into_today(olive):
    opens = timezone.now() + timedelta(days=7)
    terms = replace(make.terms(walk_ins=True), opens=opens, closes=opens + timedelta(hours=3))
    night = Night(olive, planning.create(olive, terms))
    for action in ("hold", "release"):
        assert f'value="{action}"' not in night.desk().text
        night.do(action)
        assert night.event.competition.opens == opens


def test_extend_adds_a_quarter_of_an_hour_but_never_reopens(olive):
    night = Night(olive)
    before = Terms.of(night.event)
    night.do("extend")
    assert Terms.of(night.event) == replace(before, closes=before.closes + timedelta(minutes=15))
    night.do("close")
    for action in ("extend", "close"):
        assert "its result stands" in night.do(action).text
    for action in ("hold", "release", "nudge", "nonsense"):
        assert night.do(action).status_code == 200
    assert night.event.competition.closed


def test_the_organisers_page_says_who_is_here_playing_and_done_and_nudges_the_rest(olive):
    night, absent = Night(olive), make.member(olive, "Absent")
    night.do("hold"), night.scan("Hetty")
    planning.change(olive, night.event, replace(Terms.of(night.event), opens=timezone.now()))
    night.play(Pat=[5, 0, 7], Don=50)
    room = night.do("nudge").context["room"]
    groups = room.here, room.playing, room.done
    assert [[person.name for person in each] for each in groups] == [["Hetty"], ["Pat"], ["Don"]]
    assert (room.playing[0].hole, room.playing[0].cleared) == (4, [2])
    assert absent.player.messages.filter(kind="event_nudge").exists()
