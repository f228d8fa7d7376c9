"""Every board is stored at its close, and a ruling says beforehand what it will change."""

import html
import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.boards import previews, tabs
from clubs.championships import planning as championships
from clubs.events import entries, results, rulings, teams
from clubs.handicaps import records
from clubs.knockouts import planning as knockouts
from clubs.members import merging
from clubs.models import Match, StoredBoard
from clubs.seasons import divisions, ending
from clubs.seasons import planning as seasons
from golfengine import Rules
from golfengine.scoring.formats import stableford
from tests.support import builders as make
from tests.support.builders import csv_table, signed_in, text
from tests.support.open_page import OpenPage

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


@pytest.fixture
def olive(clock):
    return make.club()


def members(olive, *names):
    return [make.member(olive, name) for name in names]


def week(olive, clock, season, totals, **terms):
    event = make.event(olive, season=season, **terms)
    cards = [make.enter(member, event, [total // 9] * 9) for member, total in totals.items()]
    clock.shift(DAY)
    return event, cards


def sheet(olive, contest, board, figure="Total"):
    url = f"{contest.get_absolute_url()}results.csv?board={board}"
    rows = csv_table(signed_in(olive.player).get(url))
    return [(row.get("Name") or row["Team"], int(row[figure])) for row in rows if row["Position"]]


def preview(page):
    """Each board's heading, and its rows."""
    boards = re.findall(r"<summary>(.*?)</summary>\s*<ul>(.*?)</ul>", text(page), re.DOTALL)
    plain = [[re.sub("[\u2068\u2069]", "", html.unescape(it)) for it in each] for each in boards]
    return {heading: re.findall("<li>(.*?)</li>", rows) for heading, rows in plain}


def test_a_merges_preview_gives_the_division_of_someone_who_has_not_played(olive):
    eve, kim = members(olive, "Eve", "Kim")
    divisions.assign(olive, seasons.create(olive, "Spring"), {eve: 1, kim: 2})
    (change,) = merging.plan(olive, eve, make.member(olive, "Evie F")).changes
    assert "is in Division 1 from the next event to close" in change


def test_a_merge_leaves_both_divisions_winners_and_counts_from_the_next_event(olive, clock):
    ann, eve, kim, evie = members(olive, "Ann", "Eve", "Kim", "Evie F")
    season = seasons.create(olive, "Spring")
    divisions.assign(olive, season, {ann: 1, eve: 1, kim: 2})
    event, _ = week(olive, clock, season, {evie: 279, kim: 288, ann: 297})
    (change,) = merging.plan(olive, eve, evie).changes
    assert "is in Division 1 from the next event to close" in change
    merging.merge(olive, eve, evie)
    assert sheet(olive, event, "division-1") == [("Ann", 297)]
    assert sheet(olive, event, "division-2") == [("Evie F", 279), ("Kim", 288)]
    assert sheet(olive, season, "division-2", "Points") == [("Eve", 500), ("Kim", 460)]

    eve.refresh_from_db()
    later, _ = week(olive, clock, season, {eve: 90, kim: 90, ann: 81})
    assert sheet(olive, later, "division-1") == [("Ann", 81), ("Eve", 90)]
    assert sheet(olive, season, "division-1", "Points") == [("Ann", 1000), ("Eve", 960)]
    assert sheet(olive, season, "division-2", "Points") == [("Kim", 960)]


@pytest.mark.parametrize("kept", ["Ian Black", "Ian B"])
def test_a_card_played_under_another_name_counts_for_the_team_once_merged(olive, clock, kept):
    ann, black, b, cat, dev = members(olive, "Ann", "Ian Black", "Ian B", "Cat", "Dev")
    event = make.event(olive)
    teams.pick(olive, event, 2, [("Reds", [ann, black]), ("Blues", [cat, dev])])
    for member, score in ((ann, 31), (b, 31), (cat, 33), (dev, 33)):
        make.enter(member, event, [score] * 9)
    pair = (black, b) if kept == "Ian Black" else (b, black)
    (change,) = merging.plan(olive, *pair).changes
    assert "will count for \u2068Reds" in change
    merging.merge(olive, *pair)
    clock.shift(DAY)
    assert sheet(olive, event, "teams") == [("Reds", 558), ("Blues", 594)]


def test_stableford_teams_rank_on_points(olive, clock):
    a, b, c, d = members(olive, *"ABCD")
    event = make.event(olive, format="stableford")
    teams.pick(olive, event, 1, [("Steady", [a, b]), ("Wild", [c, d])])
    make.enter(a, event, [3] * 9)
    make.enter(c, event, [0] * 8 + [35])
    clock.shift(DAY)
    rows = make.api(olive.player).get(f"/events/{event.code}/teams").json()["rows"]
    assert [(row["name"], row["points"], row["total"]) for row in rows] == [
        *(("Wild", 32, 35), ("Steady", 27, 27))
    ]
    assert sheet(olive, event, "teams", "Hole 1") == [("Wild", 4), ("Steady", 3)]


def test_a_net_division_without_handicaps_is_decided_gross(olive, clock):
    field = members(olive, *"ABCDEFG")
    for handicap, member in enumerate(field[:4]):
        records.set_starting(olive, member, Rules.QUEENS, Decimal(10 * handicap))
    season = seasons.create(olive, "Spring")
    url = f"{season.get_absolute_url()}divisions"
    signed_in(olive.player).post(url, {"balance": "1", "count": 2})
    totals = dict(zip(field, range(45, 108, 9), strict=True))
    event, _ = week(olive, clock, season, totals, net=True)
    assert sheet(olive, event, "division-1", "Net") == [("D", 42), ("C", 43), ("B", 44), ("A", 45)]
    assert sheet(olive, event, "division-2") == [("E", 81), ("F", 90), ("G", 99)]
    assert sheet(olive, season, "division-2", "Points") == [("E", 500), ("F", 460), ("G", 420)]


def test_new_divisions_reach_the_past_only_by_a_ruling_that_names_each_change(olive, clock):
    ann, bob = members(olive, "Ann", "Bob")
    season = seasons.create(olive, "Spring")
    divisions.assign(olive, season, {ann: 1, bob: 1, olive: 2})
    event, _ = week(olive, clock, season, {ann: 45, bob: 54})
    client, form = signed_in(olive.player), {"count": 1, f"member-{bob.pk}": "2"}
    page = client.post(f"{season.get_absolute_url()}divisions", form, follow=True)
    assert preview(page) == {
        "Spring: Division 1": ["Bob · Position: 2 → – · Points: 460 → –"],
        "Spring: Division 2": ["Bob · Position: – → 1 · Points: – → 500"],
        "Medal: Division 1": ["Bob · Position: 2 → – · To par: +9 → –"],
        "Medal: Division 2": ["Bob · Position: – → 1 · To par: – → +9"],
    }
    assert sheet(olive, event, "division-1") == [("Ann", 45), ("Bob", 54)]
    assert sheet(olive, season, "division-1", "Points") == [("Ann", 500), ("Bob", 460)]

    url = f"{season.get_absolute_url()}rescore"
    assert "Check what this would change" in text(client.post(url, {"agreed": "stale"}))
    assert not olive.club.log.filter(action="season_rescored").exists()
    client.post(url, {"agreed": page.context["agreed"]})
    assert sheet(olive, season, "division-2", "Points") == [("Bob", 500)]
    assert olive.club.log.filter(action="season_rescored").count() == 1
    assert client.get(url).url == season.get_absolute_url()


def test_a_disqualification_is_previewed_and_keeps_the_points_and_divisions_of_the_day(
    olive, clock
):
    ann, bob = members(olive, "Ann", "Bob")
    season = seasons.create(olive, "Spring", [10, 6])
    event, (card, _) = week(olive, clock, season, {ann: 45, bob: 54})
    seasons.change_points(olive, season, [100, 60], None)
    divisions.assign(olive, season, {ann: 1, bob: 2})
    client, url = signed_in(olive.player), f"{event.get_absolute_url()}disqualify/{card.pk}"
    page = client.get(url)
    assert preview(page)["Medal: Stroke play, gross"] == [
        *("Bob · Position: 2 → 1", "Ann · Position: 1 → DQ")
    ]
    assert preview(page)["Spring: Order of merit"] == [
        "Bob · Position: 2 → 1 · Points: 6 → 10 · Event 1: 6 → 10",
        "Ann · Position: 1 → – · Points: 10 → –",
    ]
    assert sheet(olive, season, "division-1", "Points") == [("Ann", 10), ("Bob", 6)]
    client.post(url, {"reason": "Two phones", "agreed": page.context["agreed"]})
    assert sheet(olive, season, "division-1", "Points") == [("Bob", 10)]


@pytest.mark.parametrize("meanwhile", ["nothing", "a join", "a close", "a ruling", "a merge"])
def test_a_preview_left_open_is_worked_out_again_only_if_the_club_has_moved_on(
    olive, clock, monkeypatch, meanwhile
):
    ann, bob, cat = members(olive, "Ann", "Bob", "Cat")
    season = seasons.create(olive, "Spring", [10, 6, 3])
    event, (anns, bobs, _) = week(olive, clock, season, {ann: 45, bob: 54, cat: 63})
    make.enter(cat, make.event(olive, season=season), [5] * 9)
    page = OpenPage(olive.player, f"{event.get_absolute_url()}disqualify/{anns.pk}", "reason")
    {
        "nothing": lambda: monkeypatch.delattr(previews, "of"),
        "a join": lambda: members(olive, "Dan"),
        "a close": lambda: clock.shift(DAY),
        "a ruling": lambda: rulings.disqualify(olive, event, bobs.pk, "Two phones"),
        "a merge": lambda: merging.merge(olive, bob, cat),
    }[meanwhile]()
    changed = meanwhile not in ("nothing", "a join")
    assert page.save(reason="Two phones") != changed
    assert event.entries.get(card=anns).disqualified != changed
    if changed:
        assert "Check what this would change" in page.text
        assert page.save(reason="Two phones")


def test_reopening_a_season_names_each_position_that_it_would_change(olive, clock):
    ann, bob = members(olive, "Ann", "Bob")
    season = seasons.create(olive, "Spring", [10, 6])
    week(olive, clock, season, {ann: 45, bob: 54})
    make.enter(bob, make.event(olive, season=season), [6] * 9)
    ending.end(olive, season)
    clock.shift(DAY)
    client, url = signed_in(olive.player), f"{season.get_absolute_url()}reopen"
    page = client.get(url)
    bobs, anns = preview(page)["Spring: Order of merit"]
    assert bobs.startswith("Bob · Position: 2 → 1 · Points: 6 → 16")
    assert anns.startswith("Ann · Position: 1 → 2")
    client.post(url, {"agreed": "stale"})
    assert sheet(olive, season, "division-1", "Points") == [("Ann", 10), ("Bob", 6)]
    client.post(url, {"agreed": page.context["agreed"]})
    assert sheet(olive, season, "division-1", "Points") == [("Bob", 16), ("Ann", 10)]


def test_awarding_a_decided_match_is_previewed(olive, clock):
    a, b = members(olive, *"AB")
    knockout = knockouts.create(olive, make.terms(), [a, b], 1)
    for member, score in ((a, 4), (b, 6)):
        make.enter(member, knockout.events.get(), [score] * 9)
    url = f"{knockout.get_absolute_url()}award/{Match.objects.get().pk}"
    changes = preview(signed_in(olive.player).get(url))
    assert changes["If B goes on"] == ["Final · Winner: A → B · Result: 5&4 → awarded"]
    assert Match.objects.get().result == "5&4"


def test_no_board_follows_a_later_change_to_the_scoring(olive, clock, monkeypatch):
    a, b, c, d = field = members(olive, *"ABCD")
    records.set_starting(olive, a, Rules.QUEENS, Decimal(9))
    season = seasons.create(olive, "Spring")
    teams.pick(olive, season, 1, [("Reds", [a, c]), ("Blues", [b, d])])
    divisions.assign(olive, season, {a: 1, b: 1, c: 2, d: 2})
    totals = dict(zip(field, (36, 27, 63, 45), strict=True))
    event, _ = week(olive, clock, season, totals, format="stableford", skins=True)
    cup = championships.create(olive, make.terms(format="stableford"), 2, 1)
    for round_ in cup.events.rounds():
        clock.move_to(round_.competition.opens + timedelta(minutes=1))
        make.enter(a, round_, [4] * 9)
    clock.shift(DAY)
    ending.end(olive, season)

    def boards():
        for contest in (event, season, cup):
            contest.refresh_from_db()
        drawn = (tab.draw() for contest in (event, season, cup) for tab in tabs.of(contest))
        return [{row.name: row for row in board.rows} for board in drawn]

    published = boards()
    assert len(published) == 12
    monkeypatch.setattr(stableford, "points", lambda score: score)
    monkeypatch.setattr("golfengine.scoring.sides.strokes", lambda handicap: (0,) * 9)
    assert boards() == published


@pytest.mark.parametrize("owner", ["event", "season"])
@pytest.mark.parametrize("code", ["division-1", "teams"])
def test_verify_checks_each_stored_board(olive, clock, owner, code):
    pair = members(olive, *"AB")
    season = seasons.create(olive, "Spring")
    teams.pick(olive, season, 1, [("Reds", pair)])
    event = make.event(olive, season=season)
    cards = [make.play(entries.start(member, event)) for member in pair]
    clock.shift(DAY)
    ending.end(olive, season)
    rulings.disqualify(olive, event, cards[0].pk, "Two phones")
    call_command("verify")
    stored = StoredBoard.objects.exclude(**{owner: None}).get(code=code)
    stored.lines[0]["position"] = 2
    stored.save()
    with pytest.raises(CommandError, match="results do not match"):
        call_command("verify")


def test_a_ruling_leaves_released_stableford_teams_on_strokes(olive, clock):
    a, b, c, d = members(olive, *"ABCD")
    event = make.event(olive, format="stableford")
    teams.pick(olive, event, 1, [("Steady", [a, b]), ("Wild", [c, d])])
    *_, card = (make.enter(m, event, s) for m, s in ((a, [3] * 9), (c, [0] * 8 + [35]), (d, [])))
    clock.shift(DAY)
    assert sheet(olive, event, "teams") == [("Wild", 35), ("Steady", 27)]
    event.boards.filter(code="teams").update(format="stroke")
    rulings.disqualify(olive, event, card.pk, "Two phones")
    assert sheet(olive, event, "teams") == [("Steady", 27), ("Wild", 35)]


def test_a_dropped_week_is_struck_out(olive, clock):
    season = seasons.create(olive, "Spring", [10, 6], best=1)
    (ann,) = members(olive, "Ann")
    for totals in ({olive: 45, ann: 54}, {olive: 54, ann: 45}):
        week(olive, clock, season, totals)
    page = text(signed_in(olive.player).get(season.get_absolute_url()))
    assert "<td>10</td><td><s>6</s></td><td>10</td>" in page


def test_a_closed_events_page_asks_no_more_of_a_larger_field(olive, clock):
    client, counts = signed_in(olive.player), []
    for names in ("AB", "CDEFG"):
        event, _ = week(olive, clock, None, dict.fromkeys(members(olive, *names), 45))
        client.get(event.get_absolute_url())
        with CaptureQueriesContext(connection) as queries:
            assert client.get(event.get_absolute_url()).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("divided_anew", [False, True])
def test_a_rescored_season_stores_what_its_cards_give(olive, clock, divided_anew):
    ann, bob, cy = members(olive, "Ann", "Bob", "Cy")
    season = seasons.create(olive, "Spring", [10, 6])
    teams.pick(olive, season, 1, [("Reds", [ann, olive]), ("Blues", [bob, cy])])
    played = [week(olive, clock, season, {ann: 45, bob: bobs, cy: 63})[0] for bobs in (45, 54)]
    seasons.change_points(olive, season, [100, 62, 6], None)
    if divided_anew:
        divisions.assign(olive, season, {ann: 1, bob: 2, cy: 2})
    ending.rescore(olive, season)
    for event in played:
        event.refresh_from_db()
        assert (event.points, list(results.faults(event))) == ([100, 62, 6], [])
    assert sheet(olive, season, "teams", "Points") == [("Reds", 181), ("Blues", 143)]
    leader = sheet(olive, season, "division-1", "Points")[0]
    assert leader == ("Ann", 200 if divided_anew else 181)
