"""The solver's answers: returned if kept, queued if not. Callers never wait; they ask again."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

from django.db import connection

from analysis.jobs import Question, answer
from analysis.models import Finding
from analysis.worker import Worker

MAX_QUEUED = 500

logger = logging.getLogger(__name__)

_worker = Worker(niceness=12)
_lock = threading.Lock()
_queue: OrderedDict[Question, None] = OrderedDict()
_running = False


def ask(questions: Sequence[Question], *, urgent: bool = True) -> dict[Question, Any]:
    """The answers known so far. Urgent questions go to the front of the queue."""
    kept = Finding.objects.in_bulk([str(question) for question in questions])
    if missing := [question for question in questions if str(question) not in kept]:
        _enqueue(missing, urgent)
    return {question: kept[str(question)].answer for question in questions if str(question) in kept}


def _enqueue(questions: list[Question], urgent: bool) -> None:
    global _running
    with _lock:
        for question in reversed(questions) if urgent else questions:
            _queue[question] = None
            if urgent:
                _queue.move_to_end(question, last=False)
        while len(_queue) > MAX_QUEUED:
            _queue.popitem()
        if not _running:
            _running = True
            threading.Thread(target=_drain, name="analysis", daemon=True).start()


def _next() -> Question | None:
    global _running
    with _lock:
        _running = bool(_queue)
        return _queue.popitem(last=False)[0] if _queue else None


def _drain() -> None:
    while question := _next():
        try:
            if not Finding.objects.filter(pk=str(question)).exists():
                finding = Finding(str(question), _worker.run(answer, question))
                Finding.objects.bulk_create([finding], ignore_conflicts=True)
        except Exception as error:
            logger.warning("An analysis failed and will run again when asked for: %r", error)
        finally:
            connection.close()
