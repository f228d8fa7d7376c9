"""Which players have a socket open at a place, in any process."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from common.background import Repeating
from live import topics

_RENEW_EVERY = 5.0
_LEASE = 3 * _RENEW_EVERY  # after which a silent process's players count as gone
_BETWEEN_PROCESSES = "presence"

_here: dict[str, Counter[int]] = {}
# By place and then process: its players, and when it last said so.
_elsewhere: dict[str, dict[str, tuple[set[int], float]]] = {}


def topic(place: str) -> str:
    """Its subscribers get the set of players who may have come or gone."""
    return f"presence at {place}"


@contextmanager
def at(place: str, player_id: int) -> Iterator[None]:
    sockets = _here.setdefault(place, Counter())
    sockets[player_id] += 1
    if sockets[player_id] == 1:
        _changed(place, player_id)
    try:
        yield
    finally:
        sockets[player_id] -= 1
        if not sockets[player_id]:
            del sockets[player_id]
            if not sockets:
                del _here[place]
            _changed(place, player_id)


def everyone(place: str) -> set[int]:
    others = (players for players, _ in _elsewhere.get(place, {}).values())
    return set(_here.get(place, ())).union(*others)


def includes(place: str, player_id: int) -> bool:
    return player_id in _here.get(place, ()) or any(
        player_id in players for players, _ in _elsewhere.get(place, {}).values()
    )


def _changed(place: str, player_id: int) -> None:
    _renewal.start()
    _tell_other_processes(place)
    topics.send_here(topic(place), {player_id})


def _tell_other_processes(place: str) -> None:
    topics.send(_BETWEEN_PROCESSES, (topics.PROCESS, place, list(_here.get(place, ()))), key=place)


def _heard(news: tuple[str, str, list[int]]) -> None:
    process, place, players = news
    if process == topics.PROCESS:
        return
    _renewal.start()
    processes = _elsewhere.setdefault(place, {})
    before, _ = processes.pop(process, (set(), 0.0))
    if players:
        processes[process] = (set(players), time.monotonic())
    elif not processes:
        del _elsewhere[place]
    if changed := before.symmetric_difference(players):
        topics.send_here(topic(place), changed)


async def _renew() -> None:
    for place in _here:
        _tell_other_processes(place)
    for place, processes in list(_elsewhere.items()):
        for process, (_, heard_at) in list(processes.items()):
            if heard_at < time.monotonic() - _LEASE:
                _heard((process, place, []))


_renewal = Repeating(_renew, seconds=_RENEW_EVERY)
topics.subscribe(_BETWEEN_PROCESSES, _heard)
