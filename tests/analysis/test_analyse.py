import io
import json

import pytest
from django.core.management import CommandError, call_command

from analysis import findings, jobs
from analysis.jobs import Question
from analysis.models import KEPT_FOR, Finding
from analysis.queue import MOST_AN_ASKER, Asker, Need, Queue
from golfengine import Position
from golfengine.solver.expected.lines import analyse

LINE = "d4d2d6ddddddd1533457d56dd5dd132d5"


def run(*arguments):
    call_command("analyse", *arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def test_the_command_judges_every_step():
    found = json.loads(run("1", LINE.upper(), "--json"))
    assert (found["deal"], found["rules"], found["score"]) == ("1", "strict", 18)
    assert "".join(move["move"] for move in found["moves"]) == LINE
    assert found["lost"] == pytest.approx(sum(move["loss"] for move in found["moves"]))
    blunder = found["moves"][3]
    assert (blunder["best"], blunder["exact"], *blunder["losses"]) == ("5", False, "2", "5", "d")
    assert blunder["loss"] == pytest.approx(3.3, abs=0.6)


def test_the_table_names_cards_and_ends_with_picking_up():
    lines = run("1", LINE[:-3]).splitlines()
    assert lines[5].split()[:5] == ["4", "2", "AC", "5", "3S"]
    assert lines[-1].split()[:3] == ["31", "pick", "up"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("1", "d1"), "Move 2: A 4 does not go"), (("1", "dx"), "Move 2: .* not a"), (("0", "d"), "")],
)
def test_a_bad_line_is_refused_with_its_move(arguments, cause):
    with pytest.raises(CommandError, match=cause or "Deal numbers run|deal number"):
        run(*arguments)


def test_an_analysis_is_kept_whole():
    kept = json.loads(json.dumps(jobs.answer(Question("analysis", 1, "strict", LINE[:-3]))))
    assert jobs.as_analysis(kept, Position.deal(1)) == analyse(Position.deal(1), LINE[:-3])


def test_the_old_pros_answers_are_not_served(db, clock):
    old = {"pro:1:strict:": 99, "review:1:strict:": {}, "best:1:strict:": 2}
    Finding.objects.bulk_create(Finding(*row) for row in old.items())
    questions = [Question(kind, 1, "strict") for kind in ("pro", "review", "best")]
    assert findings.kept(questions) == {questions[2]: 2}
    Finding.objects.create(question=str(questions[0]), answer=9)
    assert {each.question[:4] for each in Finding.objects.stale()} == {"pro:", "revi"}
    clock.shift(KEPT_FOR)
    assert Finding.objects.stale().count() == 4


def drained(queue):
    return [question.deal for question in iter(queue.take, None)]


def questions(*deals):
    return [Question("best", deal, "strict") for deal in deals]


def test_those_waiting_go_first_and_take_turns():
    queue = Queue()
    queue.add(questions(1, 2), Asker("ahead", Need.AHEAD))
    queue.add(questions(3, 4, 5), Asker("ann"))
    queue.add(questions(6, 7), Asker("bob"))
    queue.add(questions(3, 4, 5), Asker("ann"))
    assert len(queue.questions()) == 7
    assert drained(queue) == [3, 6, 4, 7, 5, 1, 2]


def test_while_play_is_busy_only_what_someone_waits_for_is_taken():
    queue = Queue()
    for deal, need in enumerate(reversed(Need)):
        queue.add(questions(deal), Asker("ann", need))
    assert [question.deal for question in iter(lambda: queue.take(busy=True), None)] == [2, 1]
    assert drained(queue) == [0]


def test_a_long_job_ends_however_many_others_are_waiting():
    queue = Queue()
    queue.add(questions(1, 2), Asker("organiser", Need.SOON))
    queue.add(questions(*range(10, 40)), Asker("ann"))
    assert {1, 2} < set(drained(queue)[:10])


def test_one_player_cannot_fill_the_queue():
    queue = Queue()
    for deal in range(10, 2000):
        queue.add(questions(deal), Asker("greedy"))
    queue.add(questions(1), Asker("ann"))
    order = drained(queue)
    assert (order[:2], len(order)) == ([1999, 1], MOST_AN_ASKER + 1)
