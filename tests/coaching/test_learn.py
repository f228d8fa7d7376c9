import json
from datetime import timedelta

import pytest
from django.utils import timezone

from analysis import findings
from analysis.queue import MOST_AN_ASKER
from coaching import lessons, puzzles
from coaching.models import Answer
from coaching.puzzles import Step
from courses import cards
from golfengine.solver.puzzles import IDEAS
from history import exports
from identity import changes
from tests.support import builders as make
from tests.support.builders import signed_in
from tests.support.reviews import problem_of, sum_up

pytestmark = pytest.mark.django_db
DAILY = "/learn/daily/20260301"


@pytest.fixture
def ann():
    return make.account("Ann")


@pytest.fixture
def daily():
    return problem_of(Step(20260301, puzzles.DAILY_LEVEL).question)


@pytest.fixture
def asked(monkeypatch):
    questions = []
    monkeypatch.setattr(findings, "_enqueue", lambda more, asker: questions.extend(more))
    return questions


def test_the_daily_puzzle_is_the_same_for_everyone_and_the_first_answer_stands(ann, client, daily):
    hers = signed_in(ann)
    fresh = hers.get(DAILY).context["config"]
    assert fresh == client.get(DAILY).context["config"]
    assert (set(fresh["stock"]), "run" in fresh) == ({None}, False)
    assert hers.post(DAILY, {"move": "x"}).status_code == 400
    hers.post(DAILY, {"move": daily.tempting})
    page = hers.post(DAILY, {"move": daily.answer}, follow=True)
    assert f"1 Mar beat me. Can you solve it? http://testserver{DAILY}<" in page.text
    assert len(page.context["verdict"]["text"].split(". ")) == 2
    assert page.context["config"]["stock"] == daily.position.stock
    assert "I solved" in client.get(f"{DAILY}?move={daily.answer}").text
    assert Answer.objects.values_list("player", "right").get() == (ann.pk, False)
    assert not ann.cards.exists()


def test_each_device_is_offered_the_puzzle_of_its_own_date(client):
    def offered(zone):
        client.cookies["par45-zone"] = zone
        return client.get("/learn/").context["today"]

    east, west = offered("Pacific/Kiritimati"), offered("Pacific/Pago_Pago")
    assert east > west
    assert client.get(f"/learn/daily/{east}").status_code == 200


def test_there_is_no_puzzle_for_a_day_to_come_or_a_spoilt_address(client):
    later = puzzles.day_number(timezone.now().date() + timedelta(days=2))
    paths = [
        f"daily/{later}",
        "daily/20260231",
        "daily/7",
        "puzzles/0/1",
        "puzzles/1/6",
        "lessons/13",
    ]
    assert {client.get(f"/learn/{path}").status_code for path in paths} == {404}


def test_puzzles_get_harder_when_solved_and_easier_when_missed(ann):
    levels = []
    for right in (False, True, True, False):
        client = signed_in(ann)
        step = client.get("/learn/").context["step"]
        problem = problem_of(step.question)
        move = problem.answer if right else problem.tempting
        page = client.post(step.url, {"move": move}, follow=True)
        assert page.context["config"]["onward"]["href"] == puzzles.next_step(ann).url
        levels.append(problem.level)
    assert (levels, puzzles.next_step(ann)) == ([1, 1, 2, 3], (5, 2))


@pytest.mark.parametrize("ahead", [True, False])
def test_a_page_waits_for_its_puzzle_and_then_sends_for_the_next(client, asked, settings, ahead):
    settings.ANALYSE_AHEAD, step = ahead, Step(7, 2)
    assert "data-refresh" in client.get(step.url).text
    assert asked == [step.question]
    problem_of(step.question)
    assert client.get(step.url, headers={"X-Refresh": "1"}, follow=True).redirect_chain
    assert set(asked[1:]) == ({Step(8, 3).question, Step(8, 1).question} if ahead else set())


def test_only_new_puzzles_count_against_the_limit(ann, asked, settings, daily):
    settings.RATE_LIMITS = True
    puzzles.NEW_PUZZLES.spend(ann.pk, puzzles.NEW_PUZZLES.most)
    assert [signed_in(ann).get(url).status_code for url in (DAILY, Step(9, 1).url)] == [200, 429]


def test_the_stock_fits_the_queue_and_starts_with_todays_puzzle(asked):
    puzzles.stock_up()
    assert asked[0].deal == puzzles.day_number(timezone.now().date())
    assert len(asked) <= MOST_AN_ASKER


def test_answers_are_merged_exported_and_deleted(ann, daily):
    guest, first = make.guest("Annie"), problem_of(Step(1, 1).question)
    signed_in(ann).post(DAILY, {"move": daily.answer})
    signed_in(guest).post(DAILY, {"move": daily.tempting})
    signed_in(guest).post(Step(1, 1).url, {"move": first.answer})
    changes.merge(guest, ann)
    exported = json.loads("".join(exports.everything_json(ann)))["puzzles"]
    assert [(row["kind"], row["right"]) for row in exported] == [("daily", True), ("puzzle", True)]
    changes.delete(ann)
    assert not Answer.objects.exists()


def test_a_lesson_is_three_positions_and_is_then_marked_done(ann):
    client, url = signed_in(ann), "/learn/lessons/4"
    for number in (4, 5, 6):
        problem = problem_of(lessons.question(number))
        assert "taller column" in client.get(url).text
        page = client.post(url, {"move": problem.answer}, follow=True)
        assert "buried under it" in page.text
        url = page.context["config"]["onward"]["href"]
    shown = client.get(url).context["lessons"]
    assert [lesson.idea for lesson, _, _ in shown] == list(IDEAS)
    assert [done for _, _, done in shown] == [False, True, False, False]


def test_the_first_hole_is_offered_to_newcomers_and_any_cards_that_fit_clear_it(ann):
    def clears(position):
        moves = [str(column) for column in position.playable] or ["d"]
        return position.cleared if position.over else all(clears(position.after(m)) for m in moves)

    def offered():
        return ["/learn/first-hole" in signed_in(ann).get(path).text for path in ("/", "/learn/")]

    assert clears(lessons.FIRST_HOLE)
    assert offered() == [True, True]
    make.score(cards.start(make.course(), ann), [5] * 9)
    assert offered() == [False, False]


@pytest.mark.parametrize(("lost", "improving"), [((45, 18), True), ((18, 45), False)])
def test_learn_shows_whether_mistakes_are_costing_less(ann, lost, improving):
    for each in lost:
        sum_up(make.score(cards.start(make.course(), ann), [5] * 9), lost=each)
    page = signed_in(ann).get("/learn/").text
    assert f"cost you {lost[1] / 9} a hole. Before that it was {lost[0] / 9}." in page
    assert page.count('class="chart"') == 1
    assert ("You are improving" in page) == improving
