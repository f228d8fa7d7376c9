"""The solver's answers: returned if kept, queued if not. Callers never wait; they ask again."""

import logging
import threading
from collections.abc import Sequence
from typing import Any

from django.db import connection

from analysis.jobs import Question, answer
from analysis.models import Finding
from analysis.queue import Asker, Queue
from analysis.worker import Worker

logger = logging.getLogger(__name__)

_worker = Worker(niceness=12)
_lock = threading.Lock()
_queue = Queue()
_running = False
_in_hand: Question | None = None


def kept(questions: Sequence[Question]) -> dict[Question, Any]:
    found = Finding.objects.in_bulk([str(question) for question in questions])
    return {each: found[str(each)].answer for each in questions if str(each) in found}


def ask(questions: Sequence[Question], asker: Asker) -> dict[Question, Any]:
    """The answers known so far. The rest are worked out in the order given."""
    known = kept(questions)
    if missing := [question for question in questions if question not in known]:
        _enqueue(missing, asker)
    return known


def coming(question: Question) -> bool:
    """Whether this process has already been asked, and has yet to answer."""
    with _lock:
        return question == _in_hand or question in _queue


def queue_length() -> int:
    """The questions that this process has yet to answer."""
    with _lock:
        return len(_queue) + (_in_hand is not None)


def idle() -> bool:
    return not _running


def _enqueue(questions: list[Question], asker: Asker) -> None:
    global _running
    with _lock:
        _queue.add(questions, asker)
        if not _running:
            _running = True
            threading.Thread(target=_drain, name="analysis", daemon=True).start()


def _next() -> Question | None:
    global _running, _in_hand
    with _lock:
        _in_hand = _queue.take()
        _running = _in_hand is not None
        return _in_hand


def _drain() -> None:
    while question := _next():
        try:
            if not Finding.objects.filter(pk=str(question)).exists():
                # A pooled connection is not held for the second or so that a hole takes.
                connection.close()
                finding = Finding(str(question), _worker.run(answer, question))
                Finding.objects.bulk_create([finding], ignore_conflicts=True)
        except Exception as error:
            logger.warning("An analysis failed and will run again when asked for: %r", error)
        finally:
            connection.close()
