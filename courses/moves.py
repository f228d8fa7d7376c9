"""The one writer of moves. Whatever queues during one commit shares the next.

`store` returns only after a durable commit, so batching costs no safety: it spreads one
fsync over many players.
"""

import asyncio
import logging
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.utils import timezone

from analysis import busy
from common.background import DatabaseThread, spawn
from courses import changes
from courses.models import Competition, Scorecard, Status
from live import topics

logger = logging.getLogger(__name__)

HOLE_FINISHED = "hole finished"

_MAX_BATCH = 500
# A commit costs several moves' worth of CPU, so in a crowd it pays to let the next one fill.
_CROWD_PAUSE = 0.004

# The conditions are what make a move exactly-once across tabs and processes. IS TRUE hides them
# from PostgreSQL's planner, which would walk every round in play after a sudden crowd arrived.
_APPEND = """
    WITH move (card_id, owner, seq, letter) AS (VALUES {moves}),
         figures ({names}) AS (VALUES {figures})
    UPDATE {cards} AS card SET log = log || move.letter, moved = %s {assignments}
    FROM move LEFT JOIN figures USING (card_id)
    WHERE id = move.card_id
      AND (player_id = move.owner AND length(log) = move.seq - 1
           AND card.status = '{playing}') IS TRUE
      AND NOT (ranked AND EXISTS (
          SELECT 1 FROM {competitions} AS competition
          WHERE competition.id = competition_id AND competition.closes <= %s))
    RETURNING id
"""


@dataclass(frozen=True, slots=True)
class Move:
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


async def store(move: Move) -> bool:
    """False if the round had moved on, ended or changed hands. Raises if the database fails."""
    global _flushing
    stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    _queue.append((move, stored))
    if _flushing is None or _flushing.done():
        _flushing = spawn(_flush())
    return await stored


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
    figures = [
        {"card_id": move.card} | move.figures | ({"ended": now} if "status" in move.figures else {})
        for move in moves
        if move.figures
    ] or [{"card_id": 0}]  # VALUES needs a row
    names = sorted({name for changed in figures for name in changed})
    sql = _APPEND.format(
        cards=Scorecard._meta.db_table,
        competitions=Competition._meta.db_table,
        playing=Status.PLAYING,
        moves=_placeholders(len(moves), 4),
        names=", ".join(names),
        figures=_placeholders(len(figures), len(names)),
        assignments="".join(
            f", {name} = coalesce(figures.{name}, card.{name})"
            for name in names
            if name != "card_id"
        ),
    )
    values: list[Any] = [value for m in moves for value in (m.card, m.owner, m.seq, m.letter)]
    values += [changed.get(name) for changed in figures for name in names]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values, now, now])
        stored = {card for (card,) in cursor.fetchall()}
    if changed := {move.competition for move in moves if move.figures and move.card in stored}:
        topics.announce(*map(changes.topic, changed), cause=HOLE_FINISHED)
    return stored


def _placeholders(rows: int, columns: int) -> str:
    return ", ".join([f"({', '.join(['%s'] * columns)})"] * rows)
