"""Handicaps, net and Stableford events, series and championships, as a club meets them."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from clubs import honours
from clubs.championships import planning as championships
from clubs.events import entries, planning, rulings
from clubs.events.terms import Terms
from clubs.handicaps import records
from clubs.members import merging
from clubs.models import Event
from clubs.seasons import planning as seasons
from clubs.seasons import points
from common import due
from common.errors import Conflict, Refusal
from courses.models import Course
from golfengine import Rules, Undo
from golfengine.solver.ratings import MEAN_RATING
from tests.support import builders as make
from tests.support.builders import csv_table, signed_in, summary, text, totalling

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


@pytest.fixture
def olive(clock):
    return make.club()


def off(olive, name, handicap):
    member = make.member(olive, name)
    records.set_starting(olive, member, Rules.QUEENS, Decimal(handicap))
    return member


def play_to(olive, clock, differential, **terms):
    event = make.event(olive, **terms)
    Course.objects.filter(competitions=event.competition).update(
        rating=float(MEAN_RATING[Rules.QUEENS]) + 7
    )
    card = make.enter(olive, event, totalling(45 + 7 + differential))
    clock.shift(DAY)
    due.settle()
    return event, card


def test_a_handicap_follows_the_cards_and_shows_its_working(olive, clock):
    seen = []
    for differential in (12, 18, 25, 15, 20, 9):
        play_to(olive, clock, differential)
        seen.append(records.record_of(olive, Rules.QUEENS).text)
    assert seen == ["", "", "10.0", "11.0", "12.0", "9.5"]
    page = text(signed_in(olive.player).get(f"/clubs/{olive.club.code}/handicaps/{olive.pk}"))
    assert "lowest 2 of the last 6 differentials, adjusted by -1" in page
    assert page.count(">counts<") == 2


def test_only_closed_sealed_events_without_free_undo_count(olive, clock):
    play_to(olive, clock, 1, undo=Undo.NONE)
    play_to(olive, clock, 2, undo=Undo.FREE)
    play_to(olive, clock, 3, sealed=False)
    play_to(olive, clock, 4, rules=Rules.WRAP)
    event, card = play_to(olive, clock, 5)
    rulings.disqualify(olive, event, card.pk, "Why")
    play_to(olive, clock, 6, hours=100)
    due.settle()
    assert [r.total for r in records.record_of(olive, Rules.QUEENS).rounds] == [53]


@pytest.mark.parametrize(
    ("typed", "shown", "playing"), [("12,5", "12.5", 13), ("+2", "+2.0", -2), ("５４", "54.0", 54)]
)
def test_an_organisers_figure_is_logged_and_frozen_on_the_card(olive, typed, shown, playing):
    client, url = signed_in(olive.player), f"/clubs/{olive.club.code}/handicaps/{olive.pk}"
    for bad in ("55", "-2", "1.25", "x"):
        assert "Give a figure up to 54" in text(client.post(url, {"value": bad}))
    client.post(url, {"value": typed})
    assert records.record_of(olive, Rules.QUEENS).text == shown
    assert olive.club.log.latest("id").action == "handicap_set"
    event = make.event(olive, net=True)
    make.enter(olive, event, [5] * 9)
    client.post(url, {"value": "1"})
    assert make.event_board(event)["rows"][0]["net"] == 45 - playing


def test_a_net_event_has_both_boards_everywhere(olive):
    p, q = off(olive, "P", 10), off(olive, "Q", 9)
    event = make.event(olive, net=True)
    make.enter(p, event, [6, 6, 6, 7, 7, 6, 6, 6, 5])
    make.enter(q, event, [6] * 9)
    make.enter(olive, event, [1] * 9)
    script, board = make.api(olive.player), f"/events/{event.code}/leaderboard"
    net = script.get(board).json()
    assert summary(net) == [("1", "Q"), ("2", "P"), ("F", "Olive")]
    assert (net["rows"][0]["net"], net["rows"][0]["countback"]) == (45, "last six")
    assert "gross only" in net["me"]["note"]
    assert summary(script.get(f"{board}?scoring=gross").json()) == [
        ("1", "Olive"),
        ("2", "Q"),
        ("3", "P"),
    ]
    first = csv_table(signed_in(olive.player).get(f"{event.get_absolute_url()}results.csv"))[0]
    assert (first["Name"], first["Total"], first["Handicap"], first["Net"]) == (
        "Q",
        "54",
        "9",
        "45",
    )


def test_a_net_event_with_no_handicaps_is_decided_gross(olive):
    event = make.event(olive, net=True)
    make.enter(olive, event, [5] * 9)
    assert summary(make.event_board(event)) == [("1", "Olive")]


def test_stableford_ranks_on_points_gross_and_net(olive):
    steady, wild = off(olive, "Steady", 18), off(olive, "Wild", 0)
    event = make.event(olive, format="stableford")
    make.enter(steady, event, [5] * 9)
    make.enter(wild, event, [35, -3, 0, 1, 5, 5, 5, 5, 7])
    for scoring, expected in (
        ("gross", [("Wild", 21), ("Steady", 18)]),
        ("net", [("Steady", 27), ("Wild", 21)]),
    ):
        rows = csv_table(
            signed_in(olive.player).get(f"{event.get_absolute_url()}results.csv?board={scoring}")
        )
        assert [(row["Name"], int(row["Points"])) for row in rows] == expected


def test_stableford_cards_in_play_are_ordered_by_the_pace_that_they_show(olive):
    played = {"Far": [8] * 8, "Near": [2, 5], "Done": [5] * 9}
    members = [make.member(olive, name) for name in played]
    event = make.event(olive, format="stableford")
    for member in members:
        make.score(entries.start(member, event), played[member.name])
    board = make.event_board(event)
    shown = [(row["player"]["name"], row["points"], row["pace"]) for row in board["others"]]
    assert shown == [("Near", 5, 19), ("Far", 8, 10)]
    assert "pace" not in board["rows"][0]


@pytest.mark.parametrize(("holes", "offer"), [(0, "Enter"), (4, "Continue"), (9, "Leaderboard")])
def test_the_clubs_page_offers_an_open_event_by_how_far_a_member_has_got(olive, holes, offer):
    ann, event = make.member(olive, "Ann"), make.event(olive)
    make.enter(olive, event, [5] * 9)
    card = holes and make.enter(ann, event, [5] * holes)
    page = signed_in(ann.player).get(olive.club.get_absolute_url()).text
    leads_to = card if offer == "Continue" else event
    assert f'href="{leads_to.get_absolute_url()}">{offer}</a>' in page


def test_a_series_keeps_its_hour_across_a_clock_change_and_is_made_once(olive):
    form = {
        "name": "Mondays",
        "opens": "2026-10-19T19:00",
        "closes": "2026-10-19T22:00",
        "kind": "series",
        "weeks": "20",
    }
    client, url = signed_in(olive.player), f"/clubs/{olive.club.code}/new"
    client.post(url, form)
    assert "already has a season called" in text(signed_in(olive.player).post(url, form))
    weeks = [event.competition for event in Event.objects.order_by("id")]
    assert [week.opens for week in weeks[:2]] == [
        datetime(2026, 10, 19, 18, tzinfo=UTC),
        datetime(2026, 10, 26, 19, tzinfo=UTC),
    ]
    assert len({deal for week in weeks if week.sealed for deal in week.course.deals}) == 20 * 9


def test_a_week_inside_the_skipped_hour_still_has_a_window(olive):
    opens = datetime(2027, 3, 21, 1, 30, tzinfo=UTC)
    terms = make.terms(opens=opens, closes=opens + timedelta(minutes=45))
    week = seasons.create_series(olive, terms, 2).events.latest("id").competition
    assert week.closes - week.opens == timedelta(minutes=45)


def test_one_week_is_skipped_or_changed_alone_and_downtime_loses_nothing(olive, clock):
    season = seasons.create_series(olive, make.terms(), 4)
    _, second, third, _ = season.events.order_by("id")
    planning.cancel(olive, second)
    planning.change(olive, third, replace(Terms.of(third), rules=Rules.WRAP, double=True))
    clock.shift(60 * DAY)
    signed_in(olive.player).get(season.get_absolute_url())
    assert [
        (e.competition.course.rules, e.entries.count()) for e in season.events.order_by("id")
    ] == [
        ("queens", 1),
        ("queens", 0),
        ("wrap", 1),
        ("queens", 1),
    ]


@pytest.mark.parametrize(
    ("typed", "cause"), [("1,000 500", "more than the 0"), ("10 x", "“x” is not"), ("-1", "“-1”")]
)
def test_a_bad_points_table_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        points.read(typed)


def test_the_points_table_can_be_edited(olive, clock):
    season = seasons.create_series(olive, make.terms(), 2)
    make.enter(olive, season.events.earliest("id"), [5] * 9)
    clock.shift(DAY)
    signed_in(olive.player).post(
        f"{season.get_absolute_url()}edit", {"name": "Cup", "points": "25, 18;\n15"}
    )
    script, url = make.api(olive.player), f"/seasons/{season.code}"
    assert script.get(url).json()["rows"][0]["points"] == 500
    signed_in(olive.player).post(f"{season.get_absolute_url()}rescore")
    assert script.get(url).json()["rows"][0]["points"] == 25
    assert olive.club.log.filter(action="season_points").count() == 1


def test_a_championship_cuts_with_ties_and_adds_up_its_rounds(olive, clock):
    field = {name: make.member(olive, name) for name in "ABCDE"}
    championship = championships.create(olive, make.terms(), 3, 1, cut_after=2, cut_size=2)
    one, two, three = championship.events.order_by("id")
    script, url = make.api(olive.player), f"/championships/{championship.code}/leaderboard"
    for event, totals in ((one, (40, 45, 50, 55, 30)), (two, (40, 50, 45, 41))):
        for member, total in zip(field.values(), totals, strict=False):
            make.enter(member, event, totalling(total))
        clock.shift(DAY)
    for outsider in (field["D"], field["E"], olive):
        with pytest.raises(Conflict, match="made any cut"):
            entries.start(outsider, three)
    make.enter(field["B"], three, totalling(30))
    make.enter(field["C"], three, [0])
    rest = [("MC", "D"), ("NR", "E"), ("NS", "Olive")]
    assert summary(script.get(url).json()) == [
        ("1", "B"),
        ("playing", "A"),
        ("playing", "C"),
        *rest,
    ]
    make.enter(field["A"], three, totalling(45))
    clock.shift(DAY)
    board = script.get(url).json()
    assert summary(board)[:2] == [("1", "B"), ("2", "A")]
    winner = board["rows"][0]
    assert (winner["rounds"], winner["to_par"], winner["countback"]) == (
        [45, 50, 30],
        -10,
        "last round",
    )
    assert (board["par"], board["closed"]) == (135, True)
    client = signed_in(olive.player)
    assert (
        csv_table(client.get(f"{championship.get_absolute_url()}results.csv"))[0]["Round 3"] == "30"
    )
    assert honours.of_runs(olive.club, "championship")[0].names == ["B"]


def test_a_championships_rounds_cannot_overlap(olive):
    with pytest.raises(Refusal, match="close before the next"):
        championships.create(olive, make.terms(hours=30), 2, 1)
    first = championships.create(olive, make.terms(), 2, 1).events.earliest("id")
    with pytest.raises(Conflict, match="overlap round 2"):
        planning.change(
            olive, first, replace(Terms.of(first), closes=first.competition.closes + DAY)
        )


def play_rounds(run, clock, field, *rounds):
    for event, totals in zip(run.events.order_by("id"), rounds, strict=False):
        clock.move_to(event.competition.opens + timedelta(minutes=1))
        for member, total in zip(field, totals, strict=False):
            make.enter(member, event, totalling(total))
        clock.move_to(event.competition.closes)


def test_a_merge_changes_no_finished_championship_or_season(olive, clock):
    field = a, b, _ = [make.member(olive, name) for name in "ABD"]
    championship = championships.create(olive, make.terms(), 2, 1)
    play_rounds(championship, clock, field, (60, 40, 50), (60, 40, 50))
    season = seasons.create_series(olive, make.terms(), 2)
    play_rounds(season, clock, field, (40, 60, 41), (60, 40, 41))
    script = make.api(olive.player)
    urls = f"/championships/{championship.code}/leaderboard", f"/seasons/{season.code}"
    before = [script.get(url).json() for url in urls]
    merging.merge(olive, a, b)
    assert [script.get(url).json() for url in urls] == before


def test_in_a_running_season_merged_records_add_up_and_a_first_card_counts(olive, clock):
    a, b = make.member(olive, "A"), make.member(olive, "B")
    season = seasons.create_series(olive, make.terms(), 3)
    play_rounds(season, clock, (b, a), (60, 40), (50,))
    merging.merge(olive, a, b)
    (row,) = make.api(olive.player).get(f"/seasons/{season.code}").json()["rows"]
    assert (row["name"], row["weeks"]) == ("A", [460, 500])
    assert [r.total for r in records.record_of(a, Rules.QUEENS).rounds] == [60, 50]


def test_the_cut_still_falls_when_its_round_is_cancelled(olive, clock):
    field = [make.member(olive, name) for name in "AB"]
    championship = championships.create(olive, make.terms(), 3, 1, cut_after=2, cut_size=1)
    planning.cancel(olive, championship.events.get(round_number=2))
    play_rounds(championship, clock, field, (40, 50))
    clock.shift(DAY * 2 - timedelta(hours=1))
    with pytest.raises(Conflict, match="made any cut"):
        entries.start(field[1], championship.events.get(round_number=3))


def test_a_series_refuses_the_seasons_end_as_its_first_close(olive):
    with pytest.raises(Refusal, match="first week only"):
        seasons.create_series(olive, make.terms(hours=24 * 8), 6)
    with pytest.raises(Refusal, match="only 6 weeks"):
        seasons.create_series(olive, make.terms(), 6, best=10)
