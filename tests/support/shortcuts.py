"""Work that the tests' servers would repeat to no purpose. It must not import Django."""

import hashlib
import itertools
import pickle
from functools import cache, partial, update_wrapper
from pathlib import Path

from filelock import FileLock

from analysis import jobs
from golfengine import Rules

ROOT = Path(__file__).resolve().parents[2]

_work_out = jobs.answer
_long_deals = itertools.cycle(range(9_007_199_254_740_993_001, 9_007_199_254_740_993_010))
_short_deals = itertools.cycle(range(1, 10))


def skip_fsync(database):
    """A commit still outlasts `kill -9`. No test cuts the power."""
    options = database["OPTIONS"]
    if "init_command" in options:
        options["init_command"] += "; PRAGMA synchronous=OFF"


def answer(question, solved=None):
    """The solver takes seconds over a course, so a question is worked out once for all servers."""
    if question.kind not in ("pro", "analysis", "review") or (solved and solved.exists()):
        return _work_out(question, solved)
    kept = _answers() / hashlib.sha256(str(question).encode()).hexdigest()
    with FileLock(kept.with_suffix(".lock")):
        if not kept.exists():
            kept.with_suffix(".new").write_bytes(pickle.dumps(_work_out(question)))
            kept.with_suffix(".new").replace(kept)
        return pickle.loads(kept.read_bytes())


def deal_the_same_nine():
    """From now on, in this process, so that the solver's answers for one course serve them all."""
    from analysis import designer

    designer.any_deal, designer.short_deal = _long_deal, _short_deal


def deal_any_daily() -> None:
    """Finding nine deals that can be cleared takes a fifth of a second, which most tests spare."""
    from analysis import designer

    any_nine = partial(designer.pick_deals, Rules.QUEENS, sealed=True)
    designer.design_daily = update_wrapper(any_nine, designer.design_daily)


def _long_deal():
    return next(_long_deals)


def _short_deal():
    return next(_short_deals)


@cache
def _answers():
    sources = [Path(jobs.__file__), *sorted(ROOT.glob("golfengine/**/*.py"))]
    key = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    (folder := ROOT / ".pytest_cache" / f"answers-{key}").mkdir(parents=True, exist_ok=True)
    return folder
