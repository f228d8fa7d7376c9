import html
import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from analysis.jobs import Question
from analysis.models import Finding
from clubs.events import entries
from coaching import practice, wording
from coaching.holes import holes_of
from courses import cards, competitions
from courses.models import Competition
from friends.groups import membership
from friends.rooms import watching
from golfengine import Hand, Position
from players.models import Player
from tests.support import builders as make
from tests.support.builders import signed_in
from tests.support.reviews import QUICK_LINE, analyse_card, play_lines, work_out

pytestmark = pytest.mark.django_db
DEAL = Position.deal(1)


@pytest.fixture
def ann():
    return make.account("Ann")


@pytest.fixture
def card(ann):
    return analyse_card(play_lines(cards.start(make.course(), ann)))


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def test_the_verdict_comes_first_then_three_moves_then_the_holes(ann, card):
    found = make.api(ann).get(f"/rounds/{card.pk}/analysis").json()
    page = words(signed_in(ann).get(f"/rounds/{card.pk}/review"))
    in_order = [
        "What went well: The right card in",
        "One thing to work on: Missing a longer run. Play the lesson",
        f"Score 162 Mistakes cost {found['lost']:.1f} Bad luck cost {found['luck']:.1f}",
        "Hole 1, move 4 Cost about",
        "The 3 of spades was better. It starts a run of 4. The move played makes 1 at most.",
        "Hole 3, move 4",
        "Hole by hole",
        f"the best possible was {9 * 6}",
    ]
    places = [page.index(each) for each in in_order]
    assert places == sorted(places)
    assert page.count("Try again") == 3
    hole = found["holes"][0]
    assert (hole["deal"], hole["score"], len(hole["moves"])) == ("1", 18, len(QUICK_LINE))
    assert found["lost"] == pytest.approx(9 * hole["lost"])


def test_a_page_waits_for_the_analysis(ann):
    card = play_lines(cards.start(make.course(), ann))
    page = signed_in(ann).get(f"/rounds/{card.pk}/review")
    assert "data-refresh" in page.text
    assert "0 of 9 holes done" in words(page)
    found = make.api(ann).get(f"/rounds/{card.pk}/analysis").json()
    assert (found["ready"], found["lost"], found["holes"][8]["moves"]) == (False, None, [])
    assert signed_in(ann).get(f"/rounds/{card.pk}/holes/1").context["config"]["waiting"]


def test_the_verdict_does_not_wait_for_hindsight(ann, card):
    Finding.objects.filter(question__startswith="best").delete()
    page = signed_in(ann).get(f"/rounds/{card.pk}/review")
    assert "data-refresh" in page.text
    assert re.search(r"Mistakes cost \d.* average luck", words(page))


def test_a_false_reason_kept_by_an_earlier_release_gives_way_to_the_two_futures(client):
    kept = json.loads((Path(__file__).parents[1] / "data/analysis-kept-by-0.2.json").read_text())
    assert kept["answer"][4][19][6][0] == "spent_link"
    Finding.objects.create(**kept)
    _, deal, rules, line = kept["question"].split(":")
    page = client.get(f"/review?deal={deal}&rules={rules}&line={line}")
    assert "The 8 of spades was better. Better Played Try again" in words(page)
    futures = [
        [card["code"] for card in cards] for _, cards in page.context["moments"][0]["futures"]
    ]
    assert futures == [["8S", "7H", "8D"], ["8C", "7H", "8S"]]


def test_a_field_of_one_has_no_mean(ann, card):
    assert "Field" not in words(signed_in(ann).get(f"/rounds/{card.pk}/review"))
    make.card_of(card.competition, "Bob", [5] * 9)
    assert "1 18 11.5" in words(signed_in(ann).get(f"/rounds/{card.pk}/review"))


def test_trying_again_prices_each_choice_and_leads_back(ann, card):
    path, client = f"/rounds/{card.pk}/review/2/3/try", signed_in(ann)
    fresh = client.get(path)
    assert ("better" in fresh.text, set(fresh.context["config"]["stock"])) == (False, {None})
    assert client.get(f"{path}?move=7").status_code == 400
    missed = words(client.get(f"{path}?move=2"))
    assert re.search(r"That costs about 3\.\d\. The 3 of spades was better. It starts a", missed)
    found = client.get(f"{path}?move=5")
    assert "That is the best move. It starts a run of 4. Play it out" in words(found)
    assert found.context["config"]["stock"] == DEAL.stock[2:]
    assert f'href="/rounds/{card.pk}/review#move-2-4"' in found.text
    assert 'id="move-2-4"' in client.get(f"/rounds/{card.pk}/review").text
    assert client.get(f"/rounds/{card.pk}/review/2/99/try").status_code == 404


def test_the_better_line_starts_with_the_move_that_its_caption_names(ann, card):
    for at in (0, 1, 3, 5, 13, 19):
        config = signed_in(ann).get(f"/rounds/{card.pk}/review/1/{at}").context["config"]
        move, position = config["actions"][at], DEAL.after(QUICK_LINE[:at])
        named = "turns it" if move == "d" else f"is the {wording.end_card(position, move)}"
        score = DEAL.after(config["actions"]).score
        assert f"move {config['start']} {named}, for a score of {score}." in config["note"]
        assert config["start"] == at + 1


def test_the_line_that_stood_is_judged_and_a_turn_taken_back_is_owned_up_to(ann):
    logs = ["d4urd2u5u2" + QUICK_LINE[4:], "d4du" + QUICK_LINE[2:]]
    card = analyse_card(play_lines(cards.start(make.course(), ann), *logs))
    holes = holes_of(card)[:2]
    assert [hole.line for hole in holes] == [Hand(DEAL).after(log).line for log in logs]
    assert [hole.took_back_a_turn for hole in holes] == [False, True]
    assert "A stock turn was taken back" in words(signed_in(ann).get(f"/rounds/{card.pk}/review"))
    config = signed_in(ann).get(f"/rounds/{card.pk}/holes/1").context["config"]
    assert config["mistakes"][0] == 4
    assert config["verdicts"][3].endswith("The 3 of spades was better.")


def test_a_finished_daily_hole_is_reviewed_at_once_without_the_unturned_cards(ann):
    card, api = cards.start(competitions.today(), ann), make.api(ann)
    assert api.get(f"/rounds/{card.pk}/analysis").status_code == 403
    assert signed_in(ann).get(f"/rounds/{card.pk}/holes/1").status_code == 403
    analyse_card(play_lines(card, "d4d2", holes=1))

    found = api.get(f"/rounds/{card.pk}/analysis").json()
    assert (found["ready"], {hole["deal"] for hole in found["holes"]}) == (True, {None})
    assert found["holes"][0]["pickup"]["loss"] > 15
    page = words(signed_in(ann).get(f"/rounds/{card.pk}/review"))
    assert "The hole was picked up here." in page
    assert "best possible was" not in page
    config = signed_in(ann).get(f"/rounds/{card.pk}/holes/1").context["config"]
    assert (config["deal"], config["stock"]) == (None, [*DEAL.stock[:2], *[None] * 14])
    tried = signed_in(ann).get(f"/rounds/{card.pk}/review/1/3/try?move=5")
    assert tried.context["config"]["stock"] == [None] * 14
    assert api.get(f"/rounds/{card.pk}/review").json()["code"] == "sealed"
    assert signed_in(ann).get(f"/rounds/{card.pk}/review/1/0").status_code == 403


def test_on_the_daily_course_only_group_mates_replay_holes_that_they_have_finished(ann):
    bob, stranger = make.account("Bob"), make.account("Cy")
    group = membership.create(ann, "Friends")
    membership.join(group, bob)
    hers, _, _ = (
        play_lines(cards.start(competitions.today(), player), holes=holes)
        for player, holes in ((ann, 9), (bob, 2), (stranger, 9))
    )
    analyse_card(hers)

    def replay(player, hole):
        return signed_in(player).get(f"/rounds/{hers.pk}/holes/{hole}")

    assert [friend["card"].name for friend in replay(ann, 2).context["friends"]] == ["Bob"]
    assert replay(ann, 3).context["friends"] == []
    assert "verdicts" in replay(bob, 2).context["config"]
    assert (replay(bob, 3).status_code, replay(stranger, 1).status_code) == (404, 404)
    Player.objects.filter(pk=ann.pk).update(watchable=False)
    assert replay(bob, 2).status_code == 404


@pytest.mark.parametrize("days", [-1, 0, 1])
def test_on_any_open_date_a_hole_stays_shut_until_it_is_finished_on_that_date(ann, clock, days):
    clock.move_to(datetime(2026, 10, 1, 11, tzinfo=UTC))
    membership.join(membership.create(ann, "Friends", 3), bob := make.account("Bob"))
    dailies = [competitions.daily(day) for day in competitions.open_dates()]
    daily = dailies.pop(days + 1)
    for other in dailies:
        play_lines(cards.start(other, bob))
    hers, his = (play_lines(cards.start(daily, p), holes=n) for p, n in ((ann, 3), (bob, 2)))
    analyse_card(hers)
    browser, api = signed_in(bob), make.api(bob)

    def opens(card, end):
        return browser.get(f"/rounds/{card.pk}/{end}").status_code == 200

    def watched(hole):
        view = watching.read(bob.pk, hers.pk)
        return watching.message(view.state | {"hole": hole}, view.hidden_for, view.holes_finished)

    # By 11:00 the group has closed the first of these dates, which opens nothing.
    for hole, finished in ((2, True), (3, False)):
        assert opens(hers, f"holes/{hole}") is opens(his, f"holes/{hole}") is finished
        assert opens(his, f"review/{hole}/3/try") is finished
        assert (watched(hole)["type"] == "state") is finished
    assert not any([opens(hers, "review"), opens(hers, "card"), opens(his, "review/1/0")])
    assert len(api.get(f"/rounds/{his.pk}/analysis").json()["holes"]) == 2
    assert api.get(f"/courses/{daily.code}").json()["deals"] is None
    assert api.get(f"/courses/{daily.code}/pro").status_code == 403


def test_a_sealed_event_waits_for_the_close_and_then_opens_to_its_organisers(ann, clock):
    olive = make.club()
    member, other = make.member(olive, "Ann", ann), make.member(olive, "Bob")
    card = analyse_card(play_lines(entries.start(member, make.event(olive))))
    paths = [f"/rounds/{card.pk}/{end}" for end in ("review", "review/1/3/try", "holes/1")]

    def statuses(player):
        pages = [signed_in(player).get(path).status_code for path in paths]
        return [make.api(player).get(f"/rounds/{card.pk}/analysis").status_code, *pages]

    assert statuses(ann) == [403] * 4
    assert statuses(olive.player) == [403, 403, 403, 404]
    figures = signed_in(ann).get("/history/statistics").context
    assert (figures["lost"], figures["blunders"]) == ([], 0)
    clock.shift(timedelta(hours=3))
    assert statuses(ann) == statuses(olive.player) == [200] * 4
    assert statuses(other.player) == [404, 404, 404, 200]
    assert "A review is for its own player" in signed_in(other.player).get(paths[0]).text
    assert "Ann ’s review" in words(signed_in(olive.player).get(paths[0]))


def test_an_organiser_who_has_finished_an_open_event_still_waits_for_its_close(ann):
    olive = make.club()
    member, event = make.member(olive, "Ann", ann), make.event(olive)
    Competition.objects.update(sealed=False)
    hers, own = (play_lines(entries.start(each, event)) for each in (member, olive))
    client = signed_in(olive.player)
    assert client.get(f"/rounds/{hers.pk}/review").status_code == 403
    assert "standing" not in client.get(f"/rounds/{own.pk}/review").context


def test_a_practice_hole_is_reviewed_for_anyone(client):
    path = f"/review?deal=1&rules=strict&line={QUICK_LINE}"
    assert "data-refresh" in client.get(path).text
    work_out(Question("analysis", 1, "strict", QUICK_LINE), Question("best", 1, "strict"))
    page = client.get(path)
    assert "could not have been cleared: even knowing the stock, the best score is 6" in words(page)
    again = html.unescape(re.search(r'href="(/review/try[^"]+)', page.text)[1])
    assert "That is the best move" in words(client.get(f"{again}&move=5"))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("?deal=1&line=d1", "A 4 does not go on an 8"),
        ("?deal=1&line=" + "d" * 5000, "The stock is empty|This hand is over"),
        ("?deal=1&rules=golf", "a set of rules"),
        ("?deal=x", "not a whole number"),
        ("/try?deal=1&at=-1", "does not name a move"),
    ],
)
def test_a_spoilt_practice_link_says_what_is_wrong(client, query, cause):
    response = client.get(f"/review{query}")
    assert response.status_code == 400
    assert re.search(cause, response.text)


def test_only_new_practice_holes_count_against_the_limit(client, settings):
    settings.RATE_LIMITS = True
    work_out(Question("analysis", 1, "strict", QUICK_LINE))
    practice.NEW_REVIEWS_AT_ADDRESS.spend("127.0.0.1", practice.NEW_REVIEWS_AT_ADDRESS.most)
    assert client.get(f"/review?deal=1&line={QUICK_LINE}").status_code == 200
    assert client.get("/review?deal=2&line=d").status_code == 429
