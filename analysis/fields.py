"""Deals solved for a whole field, kept as files that every process on the host can read.

Deleting one loses nothing: the same figures are worked out more slowly.
"""

import mmap
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from golfengine import Position
from golfengine.solver.expected.advice import solve_for_all
from golfengine.solver.expected.field import Field

# So many lines of one deal cost as much as its field: `benchmarks.field` measures it.
PAYS_FROM = 12
# About five courses.
MOST_BYTES = 500_000_000
SECONDS_KEPT_UNUSED = 2 * 24 * 3600
SECONDS_AT_A_TIME = 0.2

# Never more than one, for its memory.
_unfinished: dict[Path, tuple[Iterator[bytes], list[bytes]]] = {}


def read(position: Position, path: Path) -> Field | None:
    try:
        with path.open("rb") as file:
            os.utime(path)
            return Field(position, memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)))
    except FileNotFoundError:
        return None


def solve(position: Position, path: Path, *, resuming: bool = False) -> bool:
    """Work on it for a moment. False if there is more to do.

    One whose working has been lost is given up, since it may be what ended the last process.
    """
    if path not in _unfinished:
        if resuming:
            return True
        _unfinished.clear()
        _unfinished[path] = solve_for_all(position), []
    # Taken out, so that a failure leaves nothing to resume.
    work, pieces = _unfinished.pop(path)
    until = time.monotonic() + SECONDS_AT_A_TIME
    for piece in work:
        pieces.append(piece)
        if time.monotonic() > until:
            _unfinished[path] = work, pieces
            return False
    _write(path, b"".join(pieces))
    return True


def _write(path: Path, packed: bytes) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    _make_room(path.parent, MOST_BYTES - len(packed))
    with (draft := path.with_suffix(f".{os.getpid()}")).open("wb") as file:
        file.write(packed)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _make_room(folder: Path, room: int) -> None:
    """Those used most lately are kept."""
    # Another process may be doing the same.
    with suppress(OSError):
        files = {path: path.stat() for path in folder.iterdir()}
        for path, facts in sorted(files.items(), key=lambda file: -file[1].st_mtime):
            room -= facts.st_size
            if room < 0 or facts.st_mtime < time.time() - SECONDS_KEPT_UNUSED:
                path.unlink()
