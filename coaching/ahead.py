"""Analysing holes soon after they are finished, so that a review is ready when its round ends.

It looks for them itself, and only while the worker is free, so a move does nothing for it.
Whatever it misses is analysed when a page asks. It also keeps the stock of puzzles up.
"""

from collections import Counter
from datetime import datetime
from functools import cache, partial

from django.conf import settings
from django.db.models import Max, Q
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from analysis import findings
from analysis.queue import Asker
from coaching import puzzles, summaries
from common.background import DatabaseThread, Repeating
from courses.models import Scorecard, Status

_SECONDS_APART = 2
_SECONDS_BETWEEN_STOCKINGS = 3600
# So that looking costs the same however many rounds have been played.
_NEWEST_CARDS = 2000
# One pass asks for a card's holes and the next sums them up. Any more, and something is failing.
_MOST_PASSES = 3

_thread = DatabaseThread("ahead")
_passes: Counter[tuple[int, str]] = Counter()


@cache
def start() -> None:
    """Call from the event loop."""
    if settings.ANALYSE_AHEAD:
        Repeating(partial(_look, timezone.now()), _SECONDS_APART).start()
        Repeating(_stock_up, _SECONDS_BETWEEN_STOCKINGS).start()


async def _stock_up() -> None:
    if _chosen():
        await _thread.run(puzzles.stock_up)


async def _look(since: datetime) -> None:
    if findings.idle() and _chosen():
        await _thread.run(work_ahead, since)


def work_ahead(since: datetime) -> None:
    """One pass over the rounds in play, and those that have ended since then."""
    newest = Scorecard.objects.aggregate(newest=Max("id"))["newest"] or 0
    recent = Scorecard.objects.filter(
        Q(status=Status.PLAYING) | Q(ended__gte=since), pk__gt=newest - _NEWEST_CARDS
    )
    failing = [card for (card, _), passes in _passes.items() if passes >= _MOST_PASSES]
    # Finished rounds sort first, and their players are about to look.
    lacking = summaries.lacking(recent).exclude(pk__in=failing).order_by("status", "-id")
    chosen = list(lacking.values_list("pk", "hole_scores")[: summaries.CARDS_AT_A_TIME])
    for old in [each for each in _passes if each[0] <= newest - _NEWEST_CARDS]:
        del _passes[old]
    _passes.update(chosen)
    if chosen:
        cards = lacking.filter(pk__in=[card for card, _ in chosen])
        summaries.catch_up(cards, Asker("ahead", waiting=False))


def _chosen() -> bool:
    """Just one process on each host does this, or they would all analyse the same holes."""
    try:
        return _lock().is_locked or bool(_lock().acquire(blocking=False))
    except Timeout:
        return False


@cache
def _lock() -> BaseFileLock:
    return FileLock(settings.DATA_DIR / "analysis.lock")
