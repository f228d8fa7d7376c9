"""A server to measure, and what can be read from outside it."""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.load.lines import whole_round
from tests.support.database import query
from tests.support.server import ROOT, PlainServer
from tests.support.services import Postgres, Redis

DATABASES = {"sqlite": "SQLite", "postgres": "PostgreSQL"}
SERVERS = ("daphne", "uvicorn")
_DIFFERENT_ROUNDS = 100


@dataclass
class Entrant:
    token: str
    round_id: int
    line: str
    seq: int


class Site(PlainServer):
    def enter(
        self, count: int, progress: tuple[float, float], spare: int = 0
    ) -> tuple[str, list[Entrant]]:
        """A new course's code, and players who are each some fraction of the way round it,
        not counting its last `spare` moves."""
        return self._seed([_rounds(count, progress, spare)])[0]

    def enter_rooms(
        self, count: int, size: int, spare: int
    ) -> list[tuple[str, list[Entrant], Entrant]]:
        """Each room's code, its players, and one more who has finished and so may watch them."""
        playing, finished = _rounds(count * size, (0, 1), spare), _rounds(1, (1, 1), 0)
        rooms = self._seed([playing[number::count] + finished for number in range(count)])
        return [(code, entrants[:-1], entrants[-1]) for code, entrants in rooms]

    def _seed(self, courses: list[list[tuple[str, int]]]) -> list[tuple[str, list[Entrant]]]:
        logs = [[line[:seq] for line, seq in rounds] for rounds in courses]
        script = "from benchmarks.load.seed import seed_from_stdin; seed_from_stdin()"
        made = json.loads(self.shell(script, json.dumps(logs)))
        return [
            (code, [Entrant(*card, *round_) for card, round_ in zip(cards, rounds, strict=True)])
            for (code, cards), rounds in zip(made, courses, strict=True)
        ]

    def check_stored(self, entrants: list[Entrant]) -> None:
        """A figure counts only if every answered move is in the database."""
        logs = dict(query(self, "SELECT id, log FROM courses_scorecard"))
        for entrant in entrants:
            assert logs[entrant.round_id] == entrant.line[: entrant.seq], entrant

    def shell(self, script: str, given: str = "") -> str:
        command = [*self.command, "shell", "--no-imports", "--verbosity=0", "-c", script]
        return subprocess.check_output(command, input=given, env=self.environment, text=True)

    def cpu_seconds(self) -> float:
        return _cpu_seconds(self.process.pid)

    def workers_cpu_seconds(self) -> float:
        parents = map(str.split, subprocess.getoutput("ps -A -o pid= -o ppid=").splitlines())
        return sum(_cpu_seconds(int(pid)) for pid, of in parents if int(of) == self.process.pid)

    def postgres_costs(self) -> tuple[float, float]:
        """Its seconds of CPU and bytes of write-ahead log so far."""
        if "DATABASE_URL" not in self.environment:
            return 0, 0
        others = "SELECT pid FROM pg_stat_activity WHERE pid != pg_backend_pid()"
        ((written,),) = query(self, "SELECT pg_current_wal_lsn() - '0/0'")
        return sum(_cpu_seconds(pid) for (pid,) in query(self, others)), float(written)

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")


def _rounds(count: int, progress: tuple[float, float], spare: int) -> list[tuple[str, int]]:
    """Whole rounds, and how much of each has been played."""
    pick = random.Random(count).uniform
    lines = [whole_round(number % _DIFFERENT_ROUNDS) for number in range(count)]
    return [(line, int(pick(*progress) * (len(line) - spare))) for line in lines]


def _cpu_seconds(process_id: int) -> float:
    try:
        fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return 0  # it has just ended
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def manage_in(checkout: Path) -> tuple[str, ...]:
    own_python = checkout.absolute() / ".venv/bin/python"
    python = str(own_python) if own_python.exists() else sys.executable
    return python, str(checkout.absolute() / "manage.py")


@contextmanager
def database_variables(database: str) -> Iterator[dict[str, str]]:
    with ExitStack() as stack:
        variables = {"GOLF_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory())}
        variables["GOLF_ANALYSE_AHEAD"] = "on"
        if database == "postgres":
            stack.callback((postgres := Postgres(durable=True)).remove)
            stack.callback((redis := Redis()).stop)
            variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        yield variables


@contextmanager
def running(database: str, server: str, checkout: Path = ROOT) -> Iterator[Site]:
    with database_variables(database) as variables:
        arguments = (variables["GOLF_DATA_DIR"], "--settings=benchmarks.load.settings")
        site = Site(*arguments, PYTHONPATH=str(checkout.absolute()), **variables)
        site.command = manage_in(checkout)
        if server == "uvicorn":
            site.command = (sys.executable, "-m", "benchmarks.load.uvicorn_serve")
        with site:
            yield site
        assert "Traceback" not in site.log, site.log
