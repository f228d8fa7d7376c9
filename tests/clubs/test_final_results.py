"""A result is stored when it becomes final, and only a ruling rewrites it."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs import honours
from clubs.championships import planning as championships
from clubs.events import entries, planning, rulings
from clubs.events.terms import Terms
from clubs.handicaps import records
from clubs.members import merging, names
from clubs.models import Entry
from clubs.seasons import ending
from clubs.seasons import planning as seasons
from common import due
from common.errors import Conflict
from courses import closing
from courses.models import Scorecard
from golfengine import Rules
from golfengine.scoring.formats.stroke import StrokePlay
from identity import changes
from tests.support import builders as make
from tests.support.builders import csv_table, signed_in, summary, text, totalling

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


@pytest.fixture
def olive(clock):
    return make.club()


def board(olive, contest):
    return make.api(olive.player).get(f"{contest.get_absolute_url()}leaderboard").json()


def merit(olive, season):
    rows = make.api(olive.player).get(f"/seasons/{season.code}").json()["rows"]
    return [(row["name"], row["points"]) for row in rows]


def winners(olive, kind):
    due.settle()
    return [honour.names for honour in honours.of_runs(olive.club, kind)]


def play(clock, event, totals):
    clock.move_to(event.competition.opens + timedelta(minutes=1))
    cards = [make.enter(member, event, totalling(total)) for member, total in totals.items()]
    clock.move_to(event.competition.closes)
    return cards


def test_a_season_of_single_events_runs_until_it_is_ended_and_keeps_its_names(olive, clock):
    cat_m, cat, ann = (make.member(olive, name) for name in ("Cat M", "Cat Müller", "Ann"))
    season = seasons.create(olive, "Spring")
    play(clock, make.event(olive, season=season), {cat_m: 40, ann: 50})
    assert winners(olive, "season") == []
    merging.merge(olive, cat, cat_m)
    play(clock, make.event(olive, season=season), {cat: 40, ann: 50})
    assert merit(olive, season) == [("Cat Müller", 1000), ("Ann", 920)]
    assert winners(olive, "season") == []

    signed_in(olive.player).post(f"{season.get_absolute_url()}end")
    names.rename(olive, ann, "Ann Lee")
    names.rename(olive, cat, "Cat")
    play(clock, make.event(olive, season=season), {ann: 30})
    assert merit(olive, season) == [("Cat Müller", 1000), ("Ann", 920)]
    assert winners(olive, "season") == [["Cat Müller"]]
    with pytest.raises(Conflict, match="has ended"):
        seasons.change_points(olive, season, [1], None)

    ending.reopen(olive, season)
    assert merit(olive, season) == [("Ann Lee", 1420), ("Cat", 1000)]
    assert winners(olive, "season") == []


def test_a_series_ends_with_its_last_week_and_follows_a_ruling_and_a_deletion(olive, clock):
    ann, bob = make.member(olive, "Ann"), make.member(olive, "Bob", make.account())
    season = seasons.create_series(olive, make.terms(), 2)
    first, last = season.events.in_order()
    play(clock, first, {ann: 40, bob: 50})
    assert winners(olive, "season") == []
    card, _ = play(clock, last, {ann: 40, bob: 50})
    names.rename(olive, bob, "Robert")
    assert winners(olive, "season") == [["Ann"]]
    rulings.disqualify(olive, last, card.pk, "Two phones")
    assert winners(olive, "season") == [["Bob"]]
    changes.delete(bob.player)
    assert merit(olive, season) == [("Former player", 960), ("Ann", 500)]
    assert summary(board(olive, first))[:2] == [("1", "Ann"), ("2", "Former player")]


def test_a_later_change_to_a_format_rewrites_nothing_and_verify_notices(olive, clock, monkeypatch):
    event = make.event(olive, walk_ins=True)
    for member, holes in ((olive, 9), (make.member(olive, "Ann"), 0)):
        make.play(entries.start(member, event), holes)
    card = event.competition.cards.get(name="Ann")
    Scorecard.objects.filter(pk=card.pk).update(log="f" * 8)
    make.play(card, 1)
    clock.shift(DAY)
    published = board(olive, event)
    assert summary(published) == [("1", "Olive"), ("2", "Ann")]
    call_command("verify")
    monkeypatch.setattr(StrokePlay, "round_key", lambda _, card: (-sum(card.scores), 0, 0, 0))
    assert board(olive, event) == published
    with pytest.raises(CommandError, match="1 of 1 results do not match"):
        call_command("verify")


def test_a_net_event_is_decided_gross_when_its_one_handicap_holder_stops(olive, clock):
    holder, *rest = (make.member(olive, name) for name in "HABC")
    records.set_starting(olive, holder, Rules.QUEENS, Decimal(10))
    season = seasons.create(olive, "Spring")
    event = make.event(olive, net=True, season=season)
    make.enter(holder, event, [5])
    play(clock, event, dict(zip(rest, (66, 80, 84), strict=True)))
    assert board(olive, event)["scoring"] == "gross"
    assert merit(olive, season) == [("A", 500), ("B", 460), ("C", 420)]


def test_a_ruling_moves_nobody_across_a_cut(olive, clock):
    field = [make.member(olive, name) for name in "ABCDE"]
    cup = championships.create(olive, make.terms(), 2, 1, cut_size=3)
    one, two = cup.events.rounds()
    first, *_ = play(clock, one, dict(zip(field, (40, 41, 42, 43, 44), strict=True)))
    play(clock, two, dict.fromkeys(field[:3], 45))
    rulings.disqualify(olive, one, first.pk, "Two phones")
    assert summary(board(olive, cup))[:5] == [
        *(("1", "B"), ("2", "C"), ("MC", "D"), ("MC", "E"), ("DQ", "A"))
    ]
    assert winners(olive, "championship") == [["B"]]


def test_there_was_no_cut_if_every_round_after_it_is_cancelled(olive, clock):
    field = [make.member(olive, name) for name in "ABC"]
    cup = championships.create(olive, make.terms(), 2, 1, cut_size=1)
    one, two = cup.events.rounds()
    play(clock, one, dict(zip(field, (40, 41, 42), strict=True)))
    assert ("MC", "B") in summary(board(olive, cup))
    planning.cancel(olive, two)
    assert summary(board(olive, cup))[:3] == [("1", "A"), ("2", "B"), ("3", "C")]
    assert winners(olive, "championship") == [["A"]]


def test_a_cut_can_be_changed_until_it_is_made(olive, clock):
    field = [make.member(olive, name) for name in "ABC"]
    cup = championships.create(olive, make.terms(), 2, 1, cut_size=1)
    client, url = signed_in(olive.player), f"{cup.get_absolute_url()}cut"
    assert "before the last round" in text(client.post(url, {"cut_size": 2, "cut_after": 2}))
    client.post(url, {"cut_size": 2})
    play(clock, cup.events.rounds()[0], dict(zip(field, (40, 41, 42), strict=True)))
    assert [status for status, _ in summary(board(olive, cup))] == ["1", "2", "MC", "NS"]
    assert "can no longer be changed" in text(client.post(url, {"cut_size": 3}))
    assert olive.club.log.filter(action="cut_changed").count() == 1


def test_net_rounds_add_up_on_the_page_and_in_the_csv(olive, clock):
    cup = championships.create(olive, make.terms(net=True), 3, 1)
    for event, handicap, total in zip(cup.events.rounds(), (30, 32, 25), (70, 70, 71), strict=True):
        records.set_starting(olive, olive, Rules.QUEENS, Decimal(handicap))
        play(clock, event, {olive: total})
    client = signed_in(olive.player)
    page = client.get(cup.get_absolute_url()).context["live"]["board"]
    (row,), (sheet,) = page["rows"], csv_table(client.get(f"{cup.get_absolute_url()}results.csv"))
    assert (row["total"], row["strokes"], row["net"], row["rounds"]) == (211, 87, 124, [40, 38, 46])
    wanted = ("Total", "Handicap", "Net", "Round 1", "Round 2", "Round 3")
    assert [int(sheet[name]) for name in wanted] == [211, 87, 124, 40, 38, 46]
    for column in page["columns"]:
        assert int(sheet[column["label"]]) == row[column["key"]]


def test_a_skipped_week_leaves_the_later_ones_their_numbers(olive, clock):
    season = seasons.create_series(olive, make.terms(), 5)
    weeks = list(season.events.in_order())
    planning.cancel(olive, weeks.pop(1))
    for week in weeks:
        play(clock, week, {olive: 50})
    client, url = signed_in(olive.player), season.get_absolute_url()
    shown = [column.label for column in client.get(url).context["board"].details]
    assert shown == ["Week 5", "Week 4", "Week 3", "Week 1"]
    assert list(csv_table(client.get(f"{url}results.csv"))[0])[4:8] == shown[::-1]


def test_only_those_playing_now_are_on_the_course(olive, clock):
    ann = make.member(olive, "Ann")
    cup = championships.create(olive, make.terms(), 2, 1)
    one, two = cup.events.rounds()
    play(clock, one, {olive: 40, ann: 50})
    clock.move_to(two.competition.opens)
    make.enter(ann, two, [5])

    def playing_now():
        return [
            row["player"]["name"] for row in board(olive, cup)["others"] if row["on_the_course"]
        ]

    assert playing_now() == ["Ann"]
    clock.shift(timedelta(minutes=30))
    assert playing_now() == []


def test_a_started_event_can_be_shortened_down_to_now(olive, clock):
    event = make.event(olive)
    make.enter(olive, event, [5])
    terms = Terms.of(event)
    planning.change(olive, event, replace(terms, closes=terms.closes - timedelta(hours=1)))
    assert not board(olive, event)["closed"]
    signed_in(olive.player).post(f"{event.get_absolute_url()}close")
    assert summary(board(olive, event)) == [("NR", "Olive")]
    assert olive.club.log.filter(action="shortened").count() == 2


@pytest.mark.django_db(transaction=True)
def test_settling_replays_nothing_inside_a_write_and_keeps_each_write_short(clock, monkeypatch):
    olive = make.club()
    event = make.event(olive)
    make.play(entries.start(olive, event), confirm_last=False)
    Scorecard.objects.bulk_create(
        Scorecard(competition=event.competition, entrant=-n, ranked=True, sort_key=0, log="d")
        for n in range(1, 251)
    )
    clock.shift(DAY)
    replay, in_a_write = Scorecard.replay, []

    def watched(card):
        in_a_write.append(connection.in_atomic_block)
        return replay(card)

    monkeypatch.setattr(Scorecard, "replay", watched)
    with CaptureQueriesContext(connection) as queries:
        names.rename(olive, olive, "Olivia")
    assert in_a_write == [False]
    writes = " ".join(query["sql"].split()[0] for query in queries).split("COMMIT")
    assert max(write.count("UPDATE") for write in writes) == closing._CARDS_A_WRITE
    assert not Scorecard.objects.playing().exists()
    assert Entry.objects.get().position == 1


@pytest.mark.parametrize("page", ["season", "honours", "handicaps"])
def test_a_pages_queries_do_not_grow_with_the_club(olive, clock, page):
    season, client = seasons.create(olive, "Spring"), signed_in(olive.player)
    url = (
        season.get_absolute_url() if page == "season" else f"{olive.club.get_absolute_url()}{page}"
    )
    counts = []
    for size in (2, 4):
        field = [make.member(olive, f"M{size}{'abcd'[n]}") for n in range(size)]
        for _ in range(size):
            play(clock, make.event(olive, season=season), {m: 40 + m.pk % 9 for m in field})
        client.get(url)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
