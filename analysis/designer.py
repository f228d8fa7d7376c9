"""Picking nine deals, at random or to order."""

import threading
from collections import deque

from django.utils.translation import gettext as _

from analysis.jobs import any_deal, short_deal
from analysis.worker import Worker
from common import wording
from common.errors import OverLimit, Refusal
from golfengine import GolfError, Rules
from golfengine.solver.designer import design_course
from golfengine.solver.ratings import Difficulty

# Someone is waiting on a form for this one, so it does not queue behind reviews.
_worker = Worker(niceness=5)
_places = threading.BoundedSemaphore(4)
# As many as there can be dates open at once. Until one is used, it is stored nowhere.
_spare_dailies: deque[tuple[int, ...]] = deque(maxlen=3)


def pick_deals(
    rules: Rules, *, sealed: bool, difficulty: Difficulty | None = None, clearable: bool = False
) -> tuple[int, ...]:
    draw = any_deal if sealed else short_deal
    if not (difficulty or clearable):
        return design_course(rules, draw)
    if not _places.acquire(blocking=False):
        raise OverLimit(_("The course designer is busy. Try again in a few seconds."))
    try:
        return _worker.run(design_course, rules, draw, difficulty, clearable)
    except GolfError as error:
        raise Refusal("no_course", wording.refusal(error)) from None
    finally:
        _places.release()


def daily_deals() -> tuple[int, ...]:
    """Nine that can each be cleared. A serving process has them ready."""
    try:
        return _spare_dailies.pop()
    except IndexError:
        return design_daily()


def prepare_dailies() -> None:
    while len(_spare_dailies) != _spare_dailies.maxlen:
        _spare_dailies.append(design_daily())


def design_daily() -> tuple[int, ...]:
    return design_course(Rules.QUEENS, any_deal, clearable=True)
