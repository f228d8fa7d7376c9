"""The one writer of moves. Whatever queues during one commit shares the next.

`store` returns only after a durable commit, so batching costs no safety: it spreads one
fsync over many players.
"""

import asyncio
import logging
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db import connection
from django.utils import timezone

from analysis import busy
from common import statements
from common.background import DatabaseThread, spawn
from courses import changes
from courses.models import Competition, Scorecard, Status
from live import topics

logger = logging.getLogger(__name__)

HOLE_FINISHED = "hole finished"

_MAX_BATCH = 500
# A commit costs several moves' worth of CPU, so in a crowd it pays to let the next one fill.
_CROWD_PAUSE = 0.001

# The conditions are what make a move exactly-once across tabs and processes. IS TRUE hides them
# from PostgreSQL's planner, which would walk every round in play after a sudden crowd arrived.
# The moves come as one JSON value, so that one statement serves a batch of any size.
_APPEND = """
    UPDATE {cards} AS card SET log = log || {letter}, moved = %(now)s {assignments}
    FROM (SELECT key, value FROM json_each(%(moves)s) LIMIT %(count)s) AS move
    WHERE id = CAST(move.key AS bigint)
      AND (player_id = {owner} AND length(log) = {seq} - 1 AND status = '{playing}') IS TRUE
      AND NOT (ranked AND EXISTS (
          SELECT 1 FROM {competitions} AS competition
          WHERE competition.id = competition_id AND competition.closes <= %(now)s))
    RETURNING id
"""
_READ = {
    "sqlite": "json_extract(move.value, '$.{name}')",
    "postgresql": "CAST(move.value ->> '{name}' AS {type})",
}


class Move(NamedTuple):
    card: int
    owner: int
    competition: int
    seq: int
    letter: str
    # The scorecard's new figures, when this move finishes a hole.
    figures: dict[str, Any] | None = None


_Queued = tuple[Move, asyncio.Future[bool]]

_thread = DatabaseThread("writer")
_queue: list[_Queued] = []
_flushing: asyncio.Task[None] | None = None


def store(move: Move) -> asyncio.Future[bool]:
    """False if the round had moved on, ended or changed hands. Raises if the database fails."""
    global _flushing
    stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    _queue.append((move, stored))
    if _flushing is None or _flushing.done():
        _flushing = spawn(_flush())
    return stored


async def _flush() -> None:
    while batch := _take_batch():
        busy.count(len(batch))
        try:
            stored = await _thread.run(_commit, [move for move, _ in batch])
        except Exception as error:
            logger.warning("Could not store a batch of %s: %r", len(batch), error)
            for _, waiter in batch:
                if not waiter.cancelled():
                    waiter.set_exception(error)
        else:
            for move, waiter in batch:
                if not waiter.cancelled():
                    waiter.set_result(move.card in stored)
        if len(batch) > 1 and len(_queue) < _MAX_BATCH:
            await asyncio.sleep(_CROWD_PAUSE)


def _take_batch() -> list[_Queued]:
    # Two moves of one round in one UPDATE would both look stored, though only one would be.
    batch: dict[int, _Queued] = {}
    later = []
    for queued in _queue:
        if queued[0].card in batch or len(batch) == _MAX_BATCH:
            later.append(queued)
        else:
            batch[queued[0].card] = queued
    _queue[:] = later
    # In one order everywhere, so that two processes do not deadlock on each other's rows.
    return [batch[card] for card in sorted(batch)]


def _commit(moves: list[Move]) -> set[int]:
    """A lone statement is its own transaction: one trip to the database, whatever the moves."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    batch: dict[int, dict[str, Any]] = {}
    figures: set[str] = set()
    for move in moves:
        batch[move.card] = {"owner": move.owner, "seq": move.seq, "letter": move.letter}
        if move.figures:
            new = move.figures | ({"ended": now} if "status" in move.figures else {})
            batch[move.card] |= new
            figures.update(new)
    values = {"moves": msgspec.json.encode(batch).decode(), "count": len(batch), "now": now}
    stored = {card for (card,) in statements.fetch(_statement(frozenset(figures)), values)}
    if changed := {move.competition for move in moves if move.figures and move.card in stored}:
        topics.announce(*map(changes.topic, changed), cause=HOLE_FINISHED)
    return stored


@cache
def _statement(figures: frozenset[str]) -> str:
    """It sets no more than it must, since SQLite rewrites the index of every column named."""

    def read(name: str, like: str) -> str:
        field: Any = Scorecard._meta.get_field(like)
        return _READ[connection.vendor].format(name=name, type=field.db_type(connection))

    return _APPEND.format(
        cards=Scorecard._meta.db_table,
        competitions=Competition._meta.db_table,
        playing=Status.PLAYING,
        letter=read("letter", like="log"),
        owner=read("owner", like="entrant"),
        seq=read("seq", like="entrant"),
        assignments="".join(f", {name} = coalesce({read(name, name)}, {name})" for name in figures),
    )
