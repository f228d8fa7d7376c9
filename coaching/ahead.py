"""Analysing holes soon after they are finished, so that a review is ready when its round ends.

It looks for them itself, while play is quiet and the worker is free, so a move does nothing for it.
Whatever it misses is analysed when a page asks. First it has any course solved that a whole field
is playing. It also keeps the stock of puzzles up.
"""

from collections import Counter
from datetime import datetime, timedelta
from functools import cache, partial

from django.conf import settings
from django.db.models import Count, Max, Q
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from analysis import busy, findings
from analysis.fields import PAYS_FROM
from analysis.queue import Asker, Need
from coaching import puzzles, summaries
from common.background import DatabaseThread, Repeating
from courses import policies
from courses.models import Competition, Scorecard, Scorecards, Status

_SECONDS_APART = 2
_SECONDS_BETWEEN_STOCKINGS = 3600
# So that looking costs the same however many rounds have been played.
_NEWEST_CARDS = 2000
# One pass asks for a card's holes and the next sums them up. Any more, and something is failing.
_MOST_PASSES = 3
_IN_PLAY_FOR = timedelta(minutes=10)
# More courses may be in play than there is room to keep solved.
_BETWEEN_SOLVES = timedelta(hours=1)

_thread = DatabaseThread("ahead")
_passes: Counter[tuple[int, str]] = Counter()
_solved_at: dict[int, datetime] = {}


@cache
def start() -> None:
    """Call from the event loop."""
    busy.start()
    if settings.ANALYSE_AHEAD:
        Repeating(partial(_look, timezone.now()), _SECONDS_APART).start()
        Repeating(_stock_up, _SECONDS_BETWEEN_STOCKINGS).start()


async def _stock_up() -> None:
    if _chosen():
        await _thread.run(puzzles.stock_up)


async def _look(since: datetime) -> None:
    if not busy.now() and _chosen():
        await _thread.run(work_ahead, since)


def work_ahead(since: datetime) -> None:
    """One pass over the rounds in play, and those that have ended since then."""
    newest = Scorecard.objects.aggregate(newest=Max("id"))["newest"] or 0
    cards = Scorecard.objects.filter(pk__gt=newest - _NEWEST_CARDS)
    if _solve_a_course(cards, since) or not findings.idle():
        return
    recent = cards.filter(Q(status=Status.PLAYING) | Q(ended__gte=since))
    failing = [card for (card, _), passes in _passes.items() if passes >= _MOST_PASSES]
    # Finished rounds sort first, and their players are about to look.
    lacking = summaries.lacking(recent).exclude(pk__in=failing).order_by("status", "-id")
    chosen = list(lacking.values_list("pk", "hole_scores")[: summaries.CARDS_AT_A_TIME])
    for old in [each for each in _passes if each[0] <= newest - _NEWEST_CARDS]:
        del _passes[old]
    _passes.update(chosen)
    if chosen:
        cards = lacking.filter(pk__in=[card for card, _ in chosen])
        summaries.catch_up(cards, Asker("ahead", Need.AHEAD))


def _solve_a_course(cards: Scorecards, since: datetime) -> bool:
    """A daily course or an event once anyone is playing it, and any other once enough are."""
    now = timezone.now()
    for old in [each for each, at in _solved_at.items() if at < now - _BETWEEN_SOLVES]:
        del _solved_at[old]
    lately = max(since, now - _IN_PLAY_FOR)
    playing = cards.filter(Q(started__gte=lately) | Q(moved__gte=lately), ranked=True)
    for_a_field = policies.where("competition", among_friends=False, has_board=True)
    counts = playing.values("competition").annotate(
        players=Count("id"), in_a_field=Count("id", filter=for_a_field)
    )
    wanted = counts.filter(Q(players__gte=PAYS_FROM) | Q(in_a_field__gt=0)).order_by("-players")
    for pk in wanted.exclude(competition__in=list(_solved_at)).values_list(
        "competition", flat=True
    ):
        _solved_at[pk] = now
        competition = Competition.objects.select_related("course").get(pk=pk)
        if findings.solve_ahead(competition.deals, competition.course.rules):
            return True
    return False


def _chosen() -> bool:
    """Just one process on each host does this, or they would all analyse the same holes."""
    try:
        return _lock().is_locked or bool(_lock().acquire(blocking=False))
    except Timeout:
        return False


@cache
def _lock() -> BaseFileLock:
    return FileLock(settings.DATA_DIR / "analysis.lock")
