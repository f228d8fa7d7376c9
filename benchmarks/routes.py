"""What every page, API call, download and command costs, at a usual size and at ten times that.

    python -m benchmarks.routes [PATTERN] [--database sqlite] [--all] [--profile]

The routes are those of tests/site/rules/. A request is made with the test client, and is
undone. Its CPU includes PostgreSQL's. Linux only.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from benchmarks import tables
from benchmarks.load.site import DATABASES
from tests.support.server import ROOT, clean_environment
from tests.support.services import Postgres

PAGE_MS = 100
Costs = dict[str, dict[str, Any]]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.routes", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="such as 'seasons|manage.py verify'")
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=list(DATABASES))
    parser.add_argument("--all", action="store_true", help="list the cheap routes too")
    parser.add_argument("--profile", action="store_true", help="the large size's, to stderr")
    options = parser.parse_args()
    for database in options.database:
        with _servers(database) as postgres, ThreadPoolExecutor() as both:
            measure = partial(_measure, postgres=postgres, options=options)
            usual, large = both.map(measure, ("usual", "large"))
        _report(DATABASES[database], usual, large, options.all or bool(options.pattern))


@contextmanager
def _servers(database: str) -> Iterator[Postgres | None]:
    with ExitStack() as stack:
        postgres = Postgres() if database == "postgres" else None
        if postgres:
            stack.callback(postgres.remove)
        yield postgres


def _measure(size: str, postgres: Postgres | None, options: argparse.Namespace) -> Costs:
    with tempfile.TemporaryDirectory() as folder:
        variables = {"GOLF_DATA_DIR": folder, "GOLF_RATE_LIMITS": "off", "GOLF_BACKUP_DIR": "off"}
        variables |= {
            "GOLF_URL": "http://testserver",
            "DJANGO_SETTINGS_MODULE": "golfsite.settings",
        }
        if postgres:
            variables |= {"DATABASE_URL": postgres.new_database(), "SPARE": postgres.new_database()}
        command = [sys.executable, "-m", "benchmarks.route_costs", size, options.pattern]
        command += ["--profile"] * (options.profile and size == "large")
        printed = subprocess.check_output(command, env=clean_environment() | variables, cwd=ROOT)
    return dict(map(json.loads, printed.splitlines()))


def _report(database: str, usual: Costs, large: Costs, everything: bool) -> None:
    columns = "route", "CPU, ms", "queries", "sent, MB", "peak memory, MB", "missed"
    tables.heading(f"{database}: at the usual size → at ten times that, dearest first", *columns)
    left_out = 0
    for name, after in sorted(large.items(), key=lambda each: -each[1]["ms"]):
        before = usual.get(name, after)
        missed = list(_misses(name, before, after))
        if everything or missed or after["ms"] > PAGE_MS / 2 or "peak" in after:
            pairs = (
                f"{before[key]:{shape}} → {after[key]:{shape}}" if key in after else ""
                for key, shape in (("ms", ".0f"), ("queries", ""), ("sent", ".2f"), ("peak", ".1f"))
            )
            tables.row(f"`{re.sub('<[a-z]+:', '<', name)}`", *pairs, ", ".join(missed))
        else:
            left_out += 1
    for name in usual.keys() - large.keys():
        print(f"\n`{name}` was refused at the large size.")
    print(f"\n{left_out} more took under {PAGE_MS // 2} ms, and no more queries when large.")


def _misses(name: str, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    if "peak" not in after and after["ms"] > PAGE_MS:
        yield "CPU"
    # A download reads in batches, so that its memory does not grow.
    if "peak" not in after and after["queries"] > before["queries"]:
        yield "queries"
    if "sent" in after and after["peak"] > 2 * before["peak"] + 5:
        yield "memory"


if __name__ == "__main__":
    main()
