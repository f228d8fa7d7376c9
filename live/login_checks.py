"""Closes open sockets whose login or permission has ended, checking them in batches."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import Any

from django.dispatch import receiver

from common.background import DatabaseThread, Repeating, spawn
from live import close_codes
from players import logins
from players.logins import Login

_CHECK_EVERY = 3.0
_TRUSTED_FOR = 6.0
_CHECKS_A_BATCH = 200  # few enough not to hold the interpreter for long
_BETWEEN_BATCHES = 0.04  # for the moves that one batch held up to be answered before the next

# Given (player id, subject id) pairs, returns those where the player may still see the subject.
Permit = Callable[[Collection[tuple[int, int]]], set[tuple[int, int]]]


@dataclass(eq=False, slots=True)
class Grant:
    """What one socket was let in on, and how to close it when that no longer holds."""

    login: Login
    permit: Permit | None
    subject: int
    shut: Callable[[int], Awaitable[None]]
    checked_at: float
    changed_at: float = 0.0

    def checked_within(self, seconds: float) -> bool:
        return self.checked_at > max(time.monotonic() - seconds, self.changed_at)


_grants: set[Grant] = set()
_thread = DatabaseThread("logins")
_checking: asyncio.Task[None] | None = None


def add(grant: Grant) -> None:
    _grants.add(grant)
    _timer.start()


def remove(grant: Grant) -> None:
    _grants.discard(grant)


async def check_if_overdue(grant: Grant) -> None:
    # Twice, since a check that is already under way may have begun without this socket.
    for _ in range(2):
        if grant not in _grants or grant.checked_within(_TRUSTED_FOR):
            return
        await _share_a_check()


async def check(grants: Collection[Grant]) -> None:
    started = time.monotonic()
    ended = await _thread.run(_find_ended, grants)
    for grant in grants:
        grant.checked_at = started
    await asyncio.gather(*(grant.shut(code) for grant, code in ended.items()))


@receiver(logins.logins_changed)
def _expire_checks(player_id: int, **_: Any) -> None:
    """This process rechecks the player's sockets at once. Others will within a few seconds."""
    for grant in _grants.copy():
        if grant.login.player_id == player_id:
            grant.changed_at = time.monotonic()


def _find_ended(grants: Collection[Grant]) -> dict[Grant, int]:
    """The close code for each grant that no longer holds."""
    valid = logins.still_valid([grant.login for grant in grants])
    ended = {grant: close_codes.LOGIN_ENDED for grant in grants if grant.login not in valid}
    claims: defaultdict[Permit, dict[Grant, tuple[int, int]]] = defaultdict(dict)
    for grant in grants:
        if grant.permit and grant.login in valid:
            claims[grant.permit][grant] = (grant.login.player_id, grant.subject)
    for permit, pairs in claims.items():
        allowed = permit(pairs.values())
        ended |= {
            grant: close_codes.NOT_YOURS for grant, pair in pairs.items() if pair not in allowed
        }
    return ended


async def _share_a_check() -> None:
    """A query for each overdue socket would bury a server that had only just fallen behind."""
    global _checking
    if _checking is None or _checking.done():
        _checking = spawn(_check_those_due())
    await asyncio.shield(_checking)


async def _check_those_due() -> None:
    due = [grant for grant in _grants if not grant.checked_within(_CHECK_EVERY)]
    for start in range(0, len(due), _CHECKS_A_BATCH):
        if start:
            await asyncio.sleep(_BETWEEN_BATCHES)
        await check(due[start : start + _CHECKS_A_BATCH])


_timer = Repeating(_share_a_check, seconds=0.5)
