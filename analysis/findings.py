"""The solver's answers: returned if kept, queued if not. Callers never wait; they ask again."""

import hashlib
import json
import logging
import shutil
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from analysis import busy, fields
from analysis.fields import PAYS_FROM
from analysis.jobs import Question, answer
from analysis.models import Finding
from analysis.queue import Asker, Need, Queue
from analysis.worker import Worker
from golfengine import Position
from golfengine.scoring.par import HOLES

logger = logging.getLogger(__name__)

_SECONDS_PAUSED = 0.5
# Fields are only a saving, so they never take the last of the disk from the database.
_BYTES_SPARED = 1_000_000_000

_worker = Worker(niceness=12)
_lock = threading.Condition()
_queue = Queue()
_running = False
_in_hand: Question | None = None
# The fields that would have spared the latest solves.
_missed: deque[Question] = deque(maxlen=1000)


def kept(questions: Sequence[Question]) -> dict[Question, Any]:
    found = Finding.objects.in_bulk([str(question) for question in questions])
    return {each: found[str(each)].answer for each in questions if str(each) in found}


def ask(questions: Sequence[Question], asker: Asker) -> dict[Question, Any]:
    """The answers known so far. The rest are worked out in the order given."""
    known = kept(questions)
    if asker.need is Need.NOW:
        known |= _read_off([question for question in questions if question not in known])
    if missing := [question for question in questions if question not in known]:
        _enqueue(missing, asker)
    return known


def solve_ahead(deals: Sequence[int], rules: str) -> bool:
    """Have these solved for a whole field. False if they all have been."""
    wanted = [Question("field", deal, rules) for deal in deals]
    if missing := [field for field in wanted if not _file(field).exists()]:
        _enqueue(missing, Asker(missing[0], Need.AHEAD))
    return bool(missing)


def coming(question: Question) -> bool:
    """Whether this process has already been asked, and has yet to answer."""
    with _lock:
        return question == _in_hand or question in _queue


def queue_length() -> int:
    """The questions that this process has yet to answer."""
    with _lock:
        return len(_queue.questions()) + (_in_hand is not None)


def idle() -> bool:
    return not _running


def _read_off(questions: list[Question]) -> dict[Question, Any]:
    """A line of a solved deal takes milliseconds, so its page need not come back for it."""
    files = {each: _file(each) for each in questions if each.kind == "analysis"}
    solved = [each for each, file in files.items() if _whole(each, file)]
    if not 0 < len(solved) <= (1 if busy.now() else HOLES):
        return {}
    # As they will be when they are read back.
    found = {each: json.loads(json.dumps(answer(each, files[each]))) for each in solved}
    _keep(found)
    return found


def _whole(question: Question, file: Path) -> bool:
    field = file.exists() and fields.read(Position.deal(question.deal, question.rules), file)
    return bool(field and field.whole)


def _file(question: Question) -> Path:
    """Of its deal's field. The name must not give away a sealed deal's number."""
    name = hashlib.sha256(str(question.field).encode()).hexdigest()
    return Path(settings.DATA_DIR, "solved", name)


def _keep(answers: dict[Question, Any]) -> None:
    found = [Finding(str(question), each) for question, each in answers.items()]
    Finding.objects.bulk_create(found, ignore_conflicts=True)


def _enqueue(questions: list[Question], asker: Asker) -> None:
    global _running
    with _lock:
        _queue.add(questions, asker)
        _lock.notify()
        if not _running:
            _running = True
            threading.Thread(target=_drain, name="analysis", daemon=True).start()


def _next() -> Question | None:
    global _running, _in_hand
    with _lock:
        while not (_in_hand := _queue.take(busy=busy.now())) and _queue:
            _lock.wait(_SECONDS_PAUSED)
        _running = _in_hand is not None
        return _in_hand


def _drain() -> None:
    while question := _next():
        try:
            if question.kind != "field":
                _work_out(question)
            elif rest := _solve_some(question):
                with _lock:
                    _queue.put_back(rest)
        except Exception as error:
            logger.warning("An analysis failed and will run again when asked for: %r", error)
        finally:
            connection.close()


def _work_out(question: Question) -> None:
    if Finding.objects.filter(pk=str(question)).exists():
        return
    # A pooled connection is not held for the second or so that a hole takes.
    connection.close()
    if (field := question.field) and not _file(field).exists():
        _share_if_it_pays(field)
    _keep({question: _worker.run(answer, question, _file(question))})


def _share_if_it_pays(field: Question) -> None:
    """At once if that is quicker for those in the queue, or later for those likely to follow."""
    _missed.append(field)
    with _lock:
        queued = sum(each.field == field and each.kind != "field" for each in _queue.questions())
    if 1 + queued >= PAYS_FROM:
        while rest := _solve_some(field):
            field = rest
    elif _missed.count(field) + queued >= PAYS_FROM:
        solve_ahead([field.deal], field.rules)


def _solve_some(field: Question) -> Question | None:
    """Returns what is left to do."""
    try:
        if _file(field).exists() or shutil.disk_usage(settings.DATA_DIR).free < _BYTES_SPARED:
            return None
        return None if _worker.run(answer, field, _file(field)) else field._replace(level=1)
    except Exception as error:
        logger.warning("A deal could not be solved for its field, so each line will be: %r", error)
        return None
