"""No route takes more queries for having more to show. `benchmarks.routes` times the same walk."""

from collections import Counter
from dataclasses import astuple

from django.db import transaction

from tests.support import walk
from tests.support.past import Size

SMALL = Size(
    members=8,
    weeks=2,
    old_seasons=1,
    old_weeks=2,
    open_events=2,
    rounds=2,
    board=2,
    groups=1,
    days=9,
)
LARGER = Size(*(2 * each for each in astuple(SMALL)))
# So that its memory does not grow, it reads one season, or 500 entries, at a time.
ONE_AT_A_TIME = {"GET /clubs/<code:code>/club.xlsx"}


def queries_at(size):
    with transaction.atomic():
        found = {
            visit.name: Counter(each[:60] for each in visit.statements if "SAVEPOINT" not in each)
            for visit in walk.visits(walk.world_of(size))
        }
        transaction.set_rollback(True)
    return found


def test_queries_do_not_grow_with_the_data(db, settings, caplog, clock):
    settings.EMAIL_HOST, settings.RATE_LIMITS = "localhost", False
    caplog.set_level("WARNING", "golfsite.requests")
    few, many = queries_at(SMALL), queries_at(LARGER)
    assert few.keys() == many.keys()
    grown = [name for name in few if many[name].total() > few[name].total()]
    assert set(grown) == ONE_AT_A_TIME, "\n".join(f"{it}: {many[it] - few[it]}" for it in grown)
