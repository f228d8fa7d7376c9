"""When a deal is solved for its whole field, and when the worker gives way to play."""

import asyncio
import os
import threading
import time
from collections import deque

import pytest
from django.utils import timezone

from analysis import busy, fields, findings, jobs
from analysis.fields import PAYS_FROM
from analysis.jobs import Question
from analysis.queue import Asker, Need, Queue
from clubs.events import entries
from coaching import ahead
from courses import cards
from courses.models import daily_code
from golfengine import Position
from tests.support import builders as make
from tests.support.clubs import in_shell
from tests.support.reviews import QUICK_LINE
from tests.support.server import Server
from tests.support.services import wait_until

FIELD = Question("field", 1, "strict")


@pytest.fixture(autouse=True)
def fresh(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(findings, "_queue", Queue())
    monkeypatch.setattr(findings, "_missed", deque())
    monkeypatch.setattr(ahead, "_solved_at", {})


@pytest.fixture
def asked(monkeypatch):
    found = []
    monkeypatch.setattr(findings, "_enqueue", lambda more, asker: found.extend(more))
    return found


@pytest.fixture
def jobs_run(monkeypatch):
    """The kinds that the worker is given. It does none of them."""
    kinds = []

    def run(job, question, file):
        kinds.append(question.kind)
        return True

    monkeypatch.setattr(findings._worker, "run", run)
    monkeypatch.setattr(findings.connection, "close", lambda: None)
    return kinds


def lines(count):
    return [Question("analysis", 1, "strict", QUICK_LINE[:n]) for n in range(count)]


def solved_ahead(asked, since):
    asked.clear()
    ahead.work_ahead(since)
    return [question.deal for question in asked if question.kind == "field"]


def test_an_event_is_solved_once_someone_tees_off_and_only_once(db, asked):
    began, organiser = timezone.now(), make.club()
    event = make.event(organiser)
    assert solved_ahead(asked, began) == []
    entries.start(organiser, event)
    # As after a restart, or in the demo: the round is there, but nobody is playing it.
    assert solved_ahead(asked, timezone.now()) == []
    assert solved_ahead(asked, began) == list(event.competition.deals)
    assert solved_ahead(asked, began) == []


def test_a_shared_course_is_solved_only_for_enough_players(db, asked):
    began, course = timezone.now(), make.course()
    for _ in range(PAYS_FROM):
        assert solved_ahead(asked, began) == []
        cards.start(course, make.guest())
    assert solved_ahead(asked, began) == list(course.deals)


def test_a_field_is_solved_first_when_enough_lines_are_waiting(db, jobs_run):
    first, *rest = lines(PAYS_FROM)
    findings._queue.add(rest, Asker("ann"))
    findings._work_out(first)
    assert jobs_run == ["field", "analysis"]


def test_lines_that_come_one_by_one_never_wait_for_the_field(db, jobs_run, asked):
    for line in lines(PAYS_FROM):
        assert asked == []
        findings._work_out(line)
    assert (set(jobs_run), asked) == ({"analysis"}, [FIELD])


def test_a_field_that_cannot_be_solved_stops_no_review(db, monkeypatch, jobs_run):
    monkeypatch.setattr(
        findings._worker, "run", lambda job, question, file: [1 / len(question.line)]
    )
    *rest, last = lines(PAYS_FROM)
    findings._queue.add(rest, Asker("ann"))
    findings._work_out(last)
    assert findings.kept([last])


def test_the_fields_used_least_lately_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(fields, "solve_for_all", lambda position: iter([bytes(6)]))
    monkeypatch.setattr(fields, "MOST_BYTES", 18)
    folder, start = tmp_path / "solved", Position.deal(1)

    def solve(name, hours_ago=0):
        fields.solve(start, folder / name)
        os.utime(folder / name, (time.time() - 3600 * hours_ago,) * 2)
        return "".join(sorted(path.name for path in folder.iterdir()))

    assert [solve("z", 49), solve("a", 3), solve("b", 2), solve("c", 1)] == ["z", "a", "ab", "abc"]
    assert fields.read(start, folder / "a")
    assert solve("d") == "acd"
    assert fields.read(start, folder / "b") is None


def test_a_field_gives_way_part_way_through_and_then_goes_on(db, jobs_run, monkeypatch):
    def pieces(position):
        for piece in (b"abc", b"def"):
            jobs_run.append(position.waste)
            findings._queue.add([Question("best", len(jobs_run), "strict")], Asker("ann"))
            yield piece

    def run(job, question, file):
        return job(question, file) if question.kind == "field" else jobs_run.append("ann") or 1

    monkeypatch.setattr(fields, "solve_for_all", pieces)
    monkeypatch.setattr(fields, "SECONDS_AT_A_TIME", -1)
    monkeypatch.setattr(findings._worker, "run", run)
    for field in (FIELD, other := FIELD._replace(deal=2)):
        findings._queue.add([field], Asker(field, Need.AHEAD))
    findings._drain()
    assert jobs_run == ["TH", "ann"] * 2 + [Position.deal(2).waste, "ann"] * 2
    assert findings._file(FIELD).read_bytes() == findings._file(other).read_bytes() == b"abcdef"


def test_a_page_never_does_the_solving_that_a_field_left_undone(db, asked):
    (line,) = lines(1)
    findings._file(line).parent.mkdir()
    findings._file(line).write_bytes(bytes(6))
    assert (findings.ask([line], Asker("ann")), asked) == ({}, [line])


def test_a_field_whose_worker_died_is_not_begun_again(tmp_path):
    assert jobs.answer(FIELD._replace(level=1), tmp_path / "field")
    assert not (tmp_path / "field").exists()


def serve(monkeypatch, share, moves):
    """As any serving process might, over one second."""
    meter, wall, cpu = busy.Meter(), time.monotonic(), time.process_time()
    busy.count(moves)
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: wall + 1)
        patch.setattr(time, "process_time", lambda: cpu + share)
        asyncio.run(meter.read())


@pytest.mark.parametrize(("share", "moves"), [(0.6, 0), (0.1, 900)])
def test_work_that_nobody_waits_for_pauses_while_play_is_busy(share, moves, monkeypatch):
    spare, wanted = lines(2)
    serve(monkeypatch, 0.1, 100)
    assert not busy.now()
    serve(monkeypatch, share, moves)
    monkeypatch.setattr(busy, "SECONDS_TO_SETTLE", 60)
    monkeypatch.setattr(findings, "_SECONDS_PAUSED", 0.01)
    findings._queue.add([spare], Asker("ahead", Need.AHEAD))
    findings._queue.add([wanted], Asker("organiser", Need.SOON))
    taken = []
    thread = threading.Thread(target=lambda: taken.extend(iter(findings._next, None)), daemon=True)
    thread.start()
    wait_until(lambda: taken, "what someone waits for")
    thread.join(0.1)
    assert taken == [wanted]

    monkeypatch.setattr(busy, "SECONDS_TO_SETTLE", 0)
    thread.join(30)
    assert taken == [wanted, spare]
    assert findings.idle()


def test_a_daily_holes_review_is_ready_when_the_hole_is_finished(tmp_path):
    (data := tmp_path / "data").mkdir()
    with Server(data, GOLF_ANALYSE_AHEAD="on") as server:
        ann = server.player()
        code = daily_code(timezone.now().date())
        ann.get(f"/courses/{code}")
        in_shell(server, "Course.objects.update(deal_numbers=' '.join('1' * 9), rules='strict')")
        round_id = ann.start(code)
        wait_until(lambda: [*data.glob("solved/" + "?" * 64)], "the field", seconds=120)
        with ann.table(round_id) as table:
            table.play(f"{QUICK_LINE}f")
        found = ann.get(f"/rounds/{round_id}/analysis")
    assert found["ready"]
    alone = jobs.answer(Question("analysis", 1, "strict", QUICK_LINE))
    assert (found["holes"][0]["deal"], found["lost"], found["luck"]) == (None, *alone[1:3])
    assert "Traceback" not in server.log, server.log
