"""One size on one database, for `benchmarks.routes`, which sets the variables."""

import cProfile
import gc
import hashlib
import json
import logging
import os
import pickle
import pstats
import re
import shutil
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import django
import time_machine
from django.conf import settings
from django.core.management import call_command, get_commands
from django.db import connection
from django.utils import timezone

from tests.support.server import PASSWORD, ROOT, SQLITE_FILE, migrated_sqlite

# The fields of `tests.support.past.Size`.
SIZES = {
    "usual": (30, 20, 1, 10, 1, 200, 500, 1, 36),
    "large": (300, 20, 10, 10, 10, 2000, 5000, 10, 360),
}
# A request that takes so many seconds is timed three times. The least counts, as noise only adds.
_WORTH_REPEATING = 0.04, 0.4
# A process starts with its parent's peak memory, so a command is run from a small one.
_MEASURING = """
import resource, subprocess, sys
code, used = subprocess.call(sys.argv[1:]), resource.getrusage(resource.RUSAGE_CHILDREN)
print("", code, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def main(size: str, wanted: str, profile: str = "") -> None:
    django.setup()
    from analysis import findings
    from tests.support import push, walk

    logging.disable(logging.WARNING)
    settings.EMAIL_HOST = "localhost"
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    findings._enqueue = lambda *_, **__: None  # no request waits for the solver
    push.send_only_to_the_mock()
    world, built = _load(size)
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    with time_machine.travel(built):
        for visit in walk.visits(world, wanted, _cpu_seconds):
            print(json.dumps([visit.name, _request(visit)]), flush=True)
            if profile:
                _profile(visit)
    connection.close()
    for measured in _commands(size, wanted, world):
        print(json.dumps(measured), flush=True)


def _load(size: str) -> tuple[Any, Any]:
    """A world is built once, on SQLite. PostgreSQL restores a backup of it."""
    source = (ROOT / "tests/support/past.py").read_bytes() + repr(SIZES).encode()
    key = hashlib.sha256(source + migrated_sqlite().name.encode()).hexdigest()[:16]
    kept = ROOT / ".pytest_cache" / f"world-{size}-{key}"
    on_sqlite = {"GOLF_DATA_DIR": str(kept), "DATABASE_URL": ""}
    if not (kept / "world.pickle").exists():
        for stale in kept.parent.glob(f"world-{size}-*"):
            shutil.rmtree(stale)
        kept.mkdir()
        shutil.copy(migrated_sqlite(), kept / SQLITE_FILE)
        _manage(["shell", "-c", f"import {__spec__.name} as it; it.build({size!r})"], on_sqlite)
    if connection.vendor == "sqlite":
        connection.close()
        shutil.copy(kept / SQLITE_FILE, settings.DATA_DIR / SQLITE_FILE)
    else:
        if not (kept / "backup").exists():
            _manage(["backup", kept / "backup"], on_sqlite)
        call_command("restore", kept / "backup", stdout=sys.stderr)
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have
    return pickle.loads((kept / "world.pickle").read_bytes())


def build(size: str) -> None:
    from django.db import transaction

    from tests.support import past, walk

    with transaction.atomic():
        world = walk.world_of(past.Size(*SIZES[size]))
    connection.close()
    (settings.DATA_DIR / "world.pickle").write_bytes(pickle.dumps((world, timezone.now())))


def _request(visit: Any) -> dict[str, float]:
    times, (least, most) = [visit.seconds], _WORTH_REPEATING
    while len(times) < 3 and least < min(times) < most:
        began = _cpu_seconds()
        with visit.made() as (response, _):
            sum(map(len, response))
            times.append(_cpu_seconds() - began)
    cost = {"ms": 1000 * min(times), "queries": len(visit.statements)}
    if visit.download:
        tracemalloc.start()
        with visit.made() as (response, _):
            sent = sum(map(len, response))
        cost |= {"sent": sent / 1e6, "peak": tracemalloc.get_traced_memory()[1] / 1e6}
        tracemalloc.stop()
    return cost


def _cpu_seconds() -> float:
    if connection.vendor == "sqlite":
        return time.process_time()
    backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + int(backend.read_text().split()[0]) / 1e9


def _profile(visit: Any) -> None:
    with cProfile.Profile(time.process_time) as profile, visit.made() as (response, _):
        sum(map(len, response))
    print(visit.name, *(each[:150] for each in visit.statements), sep="\n", file=sys.stderr)
    ours = "|".join(f"{ROOT.name}/{app}/" for app in [*settings.OWN_APPS, "golfengine"])
    pstats.Stats(profile, stream=sys.stderr).sort_stats("cumulative").print_stats(ours, 40)


def _commands(size: str, wanted: str, world: Any) -> Iterator[tuple[str, dict[str, float]]]:
    """Each in a process of its own, whose start is part of its cost. PostgreSQL's CPU is not."""
    folder = settings.DATA_DIR
    (folder / "roster.txt").write_text("\n".join(each.name for each in world.past.members))
    empty = {"GOLF_DATA_DIR": str(folder / "empty"), "DATABASE_URL": os.environ.get("SPARE", "")}
    sized = {
        "migrate": [],
        "backup": [folder / "backup"],
        "restore": [folder / "backup"],
        "verify": [],
        "upkeep": ["clearing"],
        "roster": [folder / "roster.txt"],
        "recovery_code": ["owner"],
        "changepassword": ["owner"],
    }
    # These read no stored data, and are run once.
    unsized = {"deal": [1], "solve": [1], "analyse": [1, "d4"], "puzzles": [1, "--seed=1"]}
    unsized |= {"translations": [], "demo": []}
    elsewhere = {"restore": empty, "demo": {"GOLF_DATA_DIR": str(folder / "demo")}}
    ours = {name for name, app in get_commands().items() if app in settings.OWN_APPS}
    # `benchmarks.load` measures the server.
    assert ours == {*sized, *unsized, "serve"}, "a command is not measured"
    once = size == "large" and connection.vendor == "sqlite"
    for name, arguments in (sized | unsized if once else sized).items():
        if re.search(wanted, f"manage.py {name}"):
            if name == "restore" and not (folder / "backup").exists():
                _manage(["backup", *arguments])
            yield f"manage.py {name}", _manage([name, *arguments], elsewhere.get(name))


def _manage(arguments: list[Any], variables: dict[str, str] | None = None) -> dict[str, float]:
    command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    # With no terminal, a password is read from standard input.
    done = subprocess.run(
        [sys.executable, "-c", _MEASURING, *command],
        env=os.environ | (variables or {}),
        input=f"{PASSWORD}\n" * 2,
        start_new_session=True,
        capture_output=True,
        text=True,
    )
    code, seconds, kilobytes = map(float, done.stdout.split()[-3:])
    # `translations` fails while a phrase is missing, having done the same work.
    assert code == 0 or arguments[0] == "translations", done.stderr
    return {"ms": 1000 * seconds, "peak": kilobytes / 1e3}


if __name__ == "__main__":
    main(*sys.argv[1:])
