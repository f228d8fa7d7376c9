"""What an organiser changes part way through a season, or after it."""

from datetime import timedelta

import pytest

from clubs.boards import tabs
from clubs.contests import managing
from clubs.events import rulings, teams
from clubs.members import merging
from clubs.models import Event
from clubs.seasons import divisions, ending, planning
from common import due
from common.text import TITLE_LENGTH
from golfengine.scoring.formats import FORMATS
from tests.support import builders as make

pytestmark = pytest.mark.django_db

DAY, GOOD, BAD = timedelta(days=1), [4] * 9, [6] * 9


@pytest.fixture
def olive(clock):
    return make.club()


def names_on(season, code):
    season.refresh_from_db()
    tab = next(tab for tab in tabs.of(season) if tab.code == code)
    return [row.name for row in tab.draw().rows]


def test_a_ruling_does_not_end_a_series_that_was_reopened(olive, clock):
    ann = make.member(olive, "Ann")
    series = planning.create_series(olive, make.terms(), 2)
    first = series.events.in_order()[0]
    card = make.enter(ann, first, GOOD)
    clock.shift(9 * DAY)
    ending.reopen(olive, series)
    rulings.disqualify(olive, first, card.pk, "Two phones")
    series.refresh_from_db()
    assert series.ended is None


def test_a_member_merged_while_a_season_was_ended_keeps_their_division(olive, clock):
    ann, bob = (make.member(olive, name) for name in ("Ann", "Bob"))
    season = planning.create(olive, "Spring")
    event = make.event(olive, season=season)
    divisions.assign(olive, season, {ann: 1, bob: 2})
    make.enter(ann, event, GOOD)
    clock.shift(DAY)
    ending.end(olive, season)
    merging.merge(olive, make.member(olive, "Annie"), ann)
    ending.reopen(olive, season)
    assert names_on(season, "division-1") == ["Annie"]


def test_a_merge_says_which_points_of_a_running_season_would_go(olive, clock):
    ann, annie = (make.member(olive, name) for name in ("Ann", "Annie"))
    season = planning.create(olive, "Spring")
    event = make.event(olive, season=season)
    make.enter(ann, event, BAD)
    make.enter(annie, event, GOOD)
    clock.shift(DAY)
    due.settle()
    (change,) = merging.plan(olive, ann, annie).changes
    assert "Spring\u2069: only the card started first" in change
    ending.end(olive, season)
    assert merging.plan(olive, ann, annie).changes == []


def test_a_team_whose_name_is_corrected_keeps_its_points(olive, clock):
    pair = [make.member(olive, name) for name in ("Ann", "Bob")]
    series = planning.create_series(olive, make.terms(), 2)
    for name, week in zip(("Eagels", "Eagles"), series.events.in_order(), strict=True):
        teams.pick(olive, series, 1, [(name, pair)])
        make.enter(pair[0], week, GOOD)
        clock.shift(7 * DAY)
    due.settle()
    assert names_on(series, "teams") == ["Eagles"]


def test_weeks_follow_a_rename_even_if_their_names_were_cut_short(olive):
    series = planning.create_series(olive, make.terms(name="x" * TITLE_LENGTH), 2)
    managing.rename(olive, series, "Winter")
    assert [week.name for week in series.events.in_order()] == ["Winter, week 1", "Winter, week 2"]


def test_every_formats_code_can_be_stored():
    assert max(map(len, FORMATS)) <= Event._meta.get_field("format").max_length
