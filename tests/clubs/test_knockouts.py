from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import icalendar
import pytest
from django.test import Client

from clubs import honours
from clubs.events import entries, rulings
from clubs.events import planning as events
from clubs.events.terms import Terms
from clubs.handicaps import records
from clubs.knockouts import planning
from clubs.knockouts.advancing import Bracket
from clubs.knockouts.bracket import match_of
from clubs.members import merging, names, removal
from clubs.models import Match
from clubs.seasons import planning as seasons
from common import due
from common.errors import Conflict
from golfengine import Rules
from identity import changes
from tests.support import builders as make
from tests.support.builders import csv_table, signed_in, text

pytestmark = pytest.mark.django_db

DAY, GOOD, BAD = timedelta(days=1), [4] * 9, [6] * 9


class Draw:
    """Seeds A, B, C and so on, with a day between rounds."""

    def __init__(self, letters, days_apart=1, **terms):
        self.olive = make.club()
        self.players = {name: make.member(self.olive, name, make.account(name)) for name in letters}
        self.ids = {member.player_id: name for name, member in self.players.items()}
        seeds = list(self.players.values())
        self.knockout = planning.create(self.olive, make.terms(**terms), seeds, days_apart)
        self.script, self.url = make.api(self.olive.player), self.knockout.get_absolute_url()

    def event(self, number):
        return self.knockout.events.get(round_number=number)

    def play(self, number, **cards):
        return [make.enter(self.players[n], self.event(number), s) for n, s in cards.items()]

    def matches(self, number):
        """Such as ("AD", "A", "5&4")."""
        round_ = self.script.get(f"/knockouts/{self.knockout.code}").json()["rounds"][number - 1]
        name = self.ids.get
        return [
            ("".join(name(id_, "-") for id_ in m["players"]), name(m["winner"]), m["result"])
            for m in round_["matches"]
        ]

    def champions(self):
        self.matches(1)
        return [honour.names for honour in honours.of_runs(self.olive.club, "knockout")]

    def award(self, number, winner):
        seed = self.knockout.seeds.get(member=self.players[winner])
        match = Match.objects.filter(event=self.event(number), first=seed).first()
        match = match or Match.objects.get(event=self.event(number), second=seed)
        form = {"winner": seed.pk, "reason": "Opponent is abroad"}
        return signed_in(self.olive.player).post(f"{self.url}award/{match.pk}", form)


def test_a_knockout_of_five_is_played_in_one_night_through_the_api(clock):
    olive = make.club()
    field = [make.member(olive, name) for name in "ABCDE"]
    ids, script = [member.player_id for member in field], make.api(olive.player)
    body = {"name": "Cup", "opens": "2026-10-01T13:00", "closes": "2026-10-01T23:00"}
    url = f"/clubs/{olive.club.code}/knockouts"
    for players, cause in (
        (ids[:1], "2 to 128"),
        (ids * 2, "listed twice"),
        ([0, 1], "not a member"),
    ):
        assert cause in script.post(url, **body, players=players).json()["message"]
    made = script.post(url, **body, players=ids, days_apart=0).json()
    first, second, final = (round_["event"] for round_ in made["rounds"])
    assert [match["result"] for match in made["rounds"][0]["matches"]] == [
        "bye",
        None,
        "bye",
        "bye",
    ]

    def play(code, member, scores):
        started = make.api(member.player).post(f"/events/{code}/rounds").json()
        if "id" in started:
            make.score(member.player.cards.get(pk=started["id"]), scores)
        return started.get("code")

    assert (play(first, field[0], GOOD), play(second, field[1], GOOD)) == (
        "not_qualified",
        "not_open",
    )
    for code, cards in (
        (first, {3: BAD, 4: GOOD}),
        (second, {0: BAD, 4: GOOD, 1: GOOD, 2: BAD}),
        (final, {4: GOOD[:5], 1: BAD[:5]}),
    ):
        assert [play(code, field[seed], scores) for seed, scores in cards.items()] == [None] * len(
            cards
        )
    done = script.get(f"/knockouts/{made['code']}").json()
    assert done["rounds"][1]["matches"][0]["players"] == [ids[0], ids[4]]
    assert (done["champion"], done["rounds"][2]["matches"][0]["result"]) == (ids[4], "5&4")
    assert "<bdi>E</bdi>" in text(signed_in(olive.player).get(f"/clubs/{olive.club.code}/honours"))


def test_a_winter_passes_with_nobody_looking(clock):
    draw = Draw("ABCD", days_apart=30)
    draw.play(1, D=[9], B=[4] * 4, C=BAD)
    a_month_on = draw.event(1).competition.closes + 30 * DAY + timedelta(hours=1)  # clocks go back
    assert draw.event(2).competition.closes == a_month_on
    assert (a_month_on.date(), a_month_on.hour) == (date(2026, 10, 31), 15)
    clock.shift(90 * DAY)
    assert draw.matches(1) == [("AD", "D", "walkover"), ("BC", "C", "1 up")]
    assert draw.matches(2) == [("DC", None, "void")]
    assert draw.champions() == []
    draw.award(2, "C")
    assert draw.champions() == [["C"]]


def test_a_net_match_gives_the_difference(clock):
    draw = Draw("AB", net=True)
    for name, handicap in (("A", 3), ("B", 21)):
        records.set_starting(draw.olive, draw.players[name], Rules.QUEENS, Decimal(handicap))
    draw.play(1, A=[5] * 9, B=BAD)
    assert draw.matches(1) == [("AB", "B", "5&4")]


def test_a_member_sees_their_opponent_deadline_and_standing_everywhere(clock):
    draw = Draw("ABCD")
    draw.play(1, A=[4, 4, 5], D=[5, 5, 5, 5])
    client, d = signed_in(draw.players["D"].player), draw.players["D"]
    for url in (draw.url, draw.event(1).get_absolute_url()):
        assert "You are 2 down to \u2068A\u2069 after hole 3." in text(client.get(url))
    assert "Finish your nine holes by" in text(client.get(draw.url))
    match = draw.script.get(f"/events/{draw.event(1).code}/leaderboard").json()["matches"][0]
    assert ([p["name"] for p in match["players"]], match["lead"], match["thru"]) == (
        ["A", "D"],
        2,
        3,
    )
    (item,) = icalendar.Calendar.from_ical(
        Client().get(f"/calendar/{d.calendar}.ics").content
    ).events
    assert "your match against A" in item["summary"]
    draw.play(1, B=GOOD, C=BAD)
    row = csv_table(client.get(f"{draw.url}results.csv"))[1]
    assert [row[name] for name in ("Round", "Winner", "Result")] == ["Semi-finals", "B", "5&4"]
    assert "\u2068B\u2069 beat \u2068C\u2069 (5&4)" in client.get(draw.url).context["chat_text"]


def test_a_members_match_is_the_same_from_their_own_part_of_the_draw(clock):
    draw = Draw("ABCDEF")
    draw.play(1, C=BAD, F=GOOD, D=GOOD[:4], E=BAD[:2])
    due.settle()
    for member in [draw.olive, *draw.players.values()]:
        whole, own = Bracket(draw.knockout), Bracket(draw.knockout, only=member)
        assert match_of(own, member) == match_of(whole, member)
        assert len(own.seeds) < len(whole.seeds)


def test_a_finished_card_tells_the_match_and_not_a_place_among_the_totals(clock):
    draw = Draw("ABCD")
    won, *_others = draw.play(1, B=GOOD, C=BAD, A=BAD)
    page = signed_in(won.player).get(f"/rounds/{won.pk}/card")
    assert "You beat \u2068C\u2069 (5&amp;4)." in page.text
    assert "1st of 3" not in page.text
    theirs = signed_in(draw.players["C"].player)
    clock.shift(3 * DAY)
    assert theirs.get(f"/rounds/{won.pk}/card").context["place"] == ""


def test_a_ruling_changes_who_goes_on_only_until_their_next_match_starts(clock):
    draw = Draw("ABCD")
    a, *_ = draw.play(1, A=GOOD, D=BAD, B=GOOD, C=BAD)
    rulings.disqualify(draw.olive, draw.event(1), a.pk, "Two phones")
    assert draw.matches(2) == [("DB", None, None)]
    with pytest.raises(Conflict, match="no match"):
        draw.play(2, A=GOOD)
    d, _ = draw.play(2, D=GOOD, B=BAD)
    rulings.reinstate(draw.olive, draw.event(1), a.pk, "A mix-up")
    assert "so this one stands" in text(draw.award(1, "A"))
    assert (draw.matches(1)[0], draw.champions()) == (("AD", "D", "walkover"), [["D"]])
    clock.shift(9 * DAY)
    rulings.disqualify(draw.olive, draw.event(2), d.pk, "Three phones")
    assert draw.champions() == [["B"]]


def test_an_awarded_match_is_logged_and_outlasts_its_cards(clock):
    draw = Draw("ABC")
    draw.award(1, "C")
    draw.play(1, B=GOOD)
    clock.shift(timedelta(hours=3))
    assert (draw.matches(1)[1], draw.matches(2)) == (("BC", "C", "awarded"), [("AC", None, None)])
    log = text(signed_in(draw.olive.player).get(f"/clubs/{draw.olive.club.code}/log"))
    assert "Opponent is abroad" in log


def test_extending_a_round_moves_the_later_ones_and_none_can_be_cancelled(clock):
    draw = Draw("ABCD")
    before, terms = Terms.of(draw.event(2)), Terms.of(draw.event(1))
    events.change(draw.olive, draw.event(1), replace(terms, closes=terms.closes + 3 * DAY))
    after = Terms.of(draw.event(2))
    assert (after.opens - before.opens, after.closes - before.closes) == (3 * DAY, 3 * DAY)
    with pytest.raises(Conflict, match="needs all its rounds"):
        events.cancel(draw.olive, draw.event(2))


@pytest.mark.parametrize("goes", ["removed", "deleted"])
def test_someone_who_goes_keeps_a_win_and_gives_walkovers(clock, goes):
    draw = Draw("ABCD")
    draw.play(1, A=GOOD[:5], D=BAD)
    draw.matches(1)
    for member in (draw.players["A"], draw.players["B"]):
        if goes == "removed":
            removal.remove(draw.olive, member)
        else:
            draw.ids[-member.pk] = member.name
            changes.delete(member.player)
    assert draw.matches(1) == [("AD", "A", "5&4"), ("BC", "C", "walkover")]
    assert draw.champions() == [["C"]]


def test_a_champion_keeps_their_name_until_they_delete_it(clock):
    draw = Draw("AB")
    draw.play(1, A=GOOD, B=BAD)
    account = draw.players["A"].player
    names.rename(draw.olive, draw.players["A"], "Alice")
    merging.merge(draw.olive, draw.players["B"], draw.players["A"])
    assert (draw.champions(), draw.matches(1)) == ([["A"]], [("AB", "A", "5&4")])
    changes.delete(account)
    assert draw.champions() == [["Former player"]]
    assert "<bdi>A</bdi>" not in text(signed_in(draw.olive.player).get(draw.url))


def test_two_places_of_one_person_become_the_one_they_are_playing_from(clock):
    draw = Draw("ABCD")
    draw.play(1, C=[4])
    merging.merge(draw.olive, draw.players["A"], draw.players["C"])
    kept = draw.players["A"]
    kept.refresh_from_db()
    draw.ids[kept.player_id] = "A"
    assert draw.matches(1) == [("AD", "D", "walkover"), ("BA", None, None)]
    assert entries.start(kept, draw.event(1)).scores == [4]


def test_seeds_come_from_handicaps_a_table_lot_or_the_list(clock):
    olive = make.club()
    a, b, c = field = [make.member(olive, name) for name in "ABC"]
    for member, handicap in ((b, 9), (c, 2)):
        records.set_starting(olive, member, Rules.QUEENS, Decimal(handicap))
    season = seasons.create(olive, "Spring")
    make.enter(b, make.event(olive, season=season), GOOD)
    clock.shift(DAY)
    signed_in(olive.player).get(season.get_absolute_url())
    orders = {by: planning.seeded(field, by, Rules.QUEENS) for by in ("handicap", season, "listed")}
    assert orders == {"handicap": [c, b, a], season: [b, a, c], "listed": field}
    assert len({tuple(planning.seeded(field, "lot", Rules.QUEENS)) for _ in range(40)}) > 1


def test_a_walkover_stands_when_its_winner_puts_their_cards_down_too(clock):
    draw = Draw("AB")
    draw.play(1, A=[4], B=[4])
    for name in "AB":
        entries.withdraw(draw.players[name], draw.event(1))
    assert draw.champions() == [["B"]]
    clock.shift(DAY)
    assert draw.champions() == [["B"]]


def test_a_merge_of_the_finalists_leaves_the_champion_even_at_the_close(clock):
    draw = Draw("AB")
    draw.play(1, A=BAD, B=GOOD)
    merging.merge(draw.olive, draw.players["B"], draw.players["A"])
    clock.shift(DAY)
    assert draw.champions() == [["B"]]


def test_a_restored_member_who_is_awarded_their_match_plays_on(clock):
    draw = Draw("ABCD")
    draw.play(1, B=GOOD, C=BAD)
    removal.remove(draw.olive, draw.players["A"])
    removal.restore(draw.olive, draw.players["A"])
    draw.award(1, "A")
    assert draw.matches(2) == [("AB", None, None)]


def test_an_awarded_final_outlasts_a_ruling_on_the_round_before(clock):
    draw = Draw("ABCD")
    a, *_ = draw.play(1, A=GOOD, D=BAD, B=GOOD, C=BAD)
    draw.matches(1)
    draw.award(2, "B")
    rulings.disqualify(draw.olive, draw.event(1), a.pk, "Two phones")
    assert (draw.champions(), draw.matches(2)) == ([["B"]], [("AB", "B", "awarded")])


def test_a_merged_member_plays_the_match_that_is_still_undecided(clock):
    draw = Draw("ABCD")
    draw.award(1, "B")
    merging.merge(draw.olive, draw.players["A"], draw.players["C"])
    draw.players["A"].refresh_from_db()
    draw.ids[draw.players["A"].player_id] = "A"
    draw.play(1, A=GOOD, D=BAD)
    assert draw.matches(1)[0] == ("AD", "A", "5&4")


def test_someone_who_has_lost_under_another_name_is_out_once_merged(clock):
    draw = Draw("ABC")
    draw.play(1, B=GOOD, C=BAD)
    hana, hannah = draw.players["A"], draw.players["C"]
    (change,) = merging.plan(draw.olive, hana, hannah).changes
    assert "\u2068A\u2069 is out" in change
    assert draw.champions() == []
    merging.merge(draw.olive, hana, hannah)
    assert draw.champions() == [["B"]]


def test_a_disqualified_finalist_loses_to_one_who_never_starts(clock):
    draw = Draw("AB")
    (card,) = draw.play(1, A=GOOD)
    rulings.disqualify(draw.olive, draw.event(1), card.pk, "Two phones")
    clock.shift(DAY)
    assert draw.champions() == [["B"]]
    page = text(signed_in(draw.olive.player).get(draw.url))
    assert "<bdi>A</bdi><small>Disqualified</small>" in page


def test_nobody_goes_on_from_a_match_that_nobody_starts(clock):
    draw = Draw("ABCD")
    draw.play(1, B=GOOD, C=BAD)
    clock.shift(9 * DAY)
    assert draw.matches(1) == [("AD", None, "void"), ("BC", "B", "5&4")]
    assert (draw.matches(2), draw.champions()) == ([("-B", "B", "bye")], [["B"]])
    page = signed_in(draw.players["A"].player).get(draw.url)
    assert "Your match is void" in text(page)
    assert "v \u2068D\u2069 is void" in page.context["chat_text"]


def test_a_void_match_can_be_awarded_until_the_next_round_closes(clock):
    draw = Draw("ABCDEFGH", days_apart=7)
    draw.play(1, D=GOOD, E=BAD)
    clock.shift(DAY)
    assert draw.matches(2) == [("-D", "D", "bye"), ("--", None, "void")]
    assert draw.champions() == [["D"]]
    draw.award(1, "H")
    assert (draw.matches(2)[0], draw.champions()) == (("HD", None, None), [])
    draw.play(2, H=GOOD, D=BAD)
    assert draw.champions() == [["H"]]


def test_a_knockout_ends_at_the_close_that_decides_it_and_leaves_no_round_open(clock):
    draw = Draw("ABCD", days_apart=7)
    draw.play(1, B=GOOD)
    clock.shift(DAY)
    assert draw.champions() == [["B"]]
    (honour,) = honours.of_runs(draw.olive.club, "knockout")
    assert honour.when == draw.event(1).competition.closes
    assert not draw.event(2).competition.closed
    assert not draw.olive.club.events.live()


def test_later_rounds_keep_their_time_on_the_clubs_clocks(clock):
    clock.move_to(datetime(2027, 3, 19, 12, tzinfo=UTC))
    draw = Draw("ABCDEFGH", days_apart=7, closes=datetime(2027, 3, 19, 20, tzinfo=UTC))
    terms = Terms.of(draw.event(1))
    events.change(draw.olive, draw.event(1), replace(terms, closes=terms.closes + 3 * DAY))
    closes = (draw.event(n).competition.closes.astimezone(draw.olive.club.zone) for n in (2, 3))
    assert [f"{each:%d %b %H:%M}" for each in closes] == ["29 Mar 20:00", "05 Apr 20:00"]


def test_any_request_stores_a_match_that_the_cards_have_decided(clock, django_assert_num_queries):
    draw = Draw("ABCD")
    draw.play(1, A=GOOD, D=BAD, B=GOOD, C=BAD[:5])
    assert draw.event(2).competition.upcoming
    # No club's page, so nothing but the one way in has looked.
    Client().get("/about")
    assert draw.event(2).competition.live
    with django_assert_num_queries(1):
        due.settle()
