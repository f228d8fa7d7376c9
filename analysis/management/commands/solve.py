import json
import os
import re
import signal
import sys
from argparse import ArgumentParser
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from multiprocessing.pool import AsyncResult, Pool
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from analysis.jobs import starting_workers
from common.encodings import encoding_of
from golfengine import BadInput, Position, Rules, Solution, parse_board, solve
from golfengine.game.board_text import MAX_TEXT
from golfengine.game.numbers import parse_ranges

STDIN = "-"
# Enough to keep every core busy behind one slow deal, however vast the range.
QUEUED_A_CORE = 8

_LIKE_A_PATH = re.compile(r"[/\\]|\.[A-Za-z]")


@dataclass(frozen=True, slots=True)
class Problem:
    """`kind` is "deal" or "board", and `name` the deal's number or the board's file."""

    kind: str
    name: str
    position: Position


class Command(BaseCommand):
    help = "Print the best possible score of each deal or board, and a line that reaches it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "deals",
            nargs="+",
            metavar="DEALS",
            help="a deal number, a range (1-300), a board file, or - for a board on standard input",
        )
        parser.add_argument(
            "--rules",
            type=str.lower,
            choices=[rules.value for rules in Rules],
            default=Rules.STRICT,
            help=" ".join(f"{rules}: {rules.summary}" for rules in Rules) + " Default: strict.",
        )
        parser.add_argument("--json", action="store_true", help="print a JSON object a line")
        parser.add_argument("--jobs", type=int, help="how many processes (default: one a core)")

    def handle(self, *args: str, deals: list[str], jobs: int | None, **options: Any) -> None:
        rules = Rules(options["rules"])
        if jobs is not None and jobs < 1:
            raise CommandError("--jobs must be at least 1.")
        if deals.count(STDIN) > 1:
            raise CommandError("Standard input holds one board: give - only once.")
        # All read first, so that a slip in the last argument is not found an hour later.
        sources = [source for argument in deals for source in _read(argument, rules)]
        total = sum(s.stop - s.start if isinstance(s, range) else 1 for s in sources)
        describe = _as_json if options["json"] else _as_text
        solved = _solve_in_order(_problems(sources, rules), min(jobs or _cores(), total))
        quiet = total == 1 or not sys.stderr.isatty()
        try:
            with closing(solved), tqdm(total=total, unit="deal", leave=False, disable=quiet) as bar:
                for problem, solution in solved:
                    with bar.external_write_mode():
                        self.stdout.write(describe(problem, solution))
                        self.stdout.flush()
                    bar.update()
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)


def _read(argument: str, rules: Rules) -> list[range] | list[Problem]:
    """Numbers come before files, so that a stray file named 5 cannot stand in for deal 5."""
    if argument != STDIN:
        try:
            if ranges := parse_ranges(argument):
                return ranges
            raise CommandError(f"“{argument}” holds no deal number.")
        except BadInput as error:
            # Path.exists() raises on a name that is too long.
            if not os.path.exists(argument) and not _LIKE_A_PATH.search(argument):  # noqa: PTH110
                raise CommandError(str(error)) from None
    name = "standard input" if argument == STDIN else argument
    try:
        return [Problem("board", argument, parse_board(_board_text(argument), rules))]
    except BadInput as error:
        raise CommandError(f"{name}: {error}") from None
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def _board_text(argument: str) -> str:
    # Just enough for parse_board to refuse a file that is too long, in any encoding.
    limit = 4 * (MAX_TEXT + 2)
    if argument == STDIN:
        data = sys.stdin.buffer.read(limit)
    else:
        with Path(argument).open("rb") as file:
            data = file.read(limit)
    return data.decode(encoding_of(data), "replace")


def _problems(sources: Iterable[range | Problem], rules: Rules) -> Iterator[Problem]:
    for source in sources:
        if isinstance(source, range):
            yield from (Problem("deal", str(n), Position.deal(n, rules)) for n in source)
        else:
            yield source


def _solve_in_order(problems: Iterable[Problem], jobs: int) -> Generator[tuple[Problem, Solution]]:
    if jobs == 1:
        yield from ((problem, solve(problem.position)) for problem in problems)
        return
    # Pool.imap would swallow the whole range. Ctrl-C is left to this process, which ends the pool.
    with starting_workers():
        pool = Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool:
        queue: deque[tuple[Problem, AsyncResult[Solution]]] = deque()
        for problem in problems:
            queue.append((problem, pool.apply_async(solve, (problem.position,))))
            if len(queue) > jobs * QUEUED_A_CORE:
                oldest, result = queue.popleft()
                yield oldest, result.get()
        yield from ((problem, result.get()) for problem, result in queue)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _as_json(problem: Problem, solution: Solution) -> str:
    rules, best, line = problem.position.rules, solution.best, solution.line
    return json.dumps({problem.kind: problem.name, "rules": rules, "best": best, "line": line})


def _as_text(problem: Problem, solution: Solution) -> str:
    heading = f"{problem.kind.title()} {problem.name} ({problem.position.rules})"
    return f"{heading}: best {solution.best}, line {solution.line or 'none: the hand is over'}"
