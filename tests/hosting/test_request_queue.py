"""A crowd's requests wait their turn."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from asgiref.sync import sync_to_async

from golfsite.hosting import request_queue
from tests.support.arrivals import Phone
from tests.support.clubs import LiveClub
from tests.support.server import Server


class Pages:
    """Each request waits until the test lets it finish."""

    def __init__(self):
        self.started, self.finish = [], asyncio.Event()
        self.application = request_queue.RequestQueue(self.answer)

    async def answer(self, scope, receive, send):
        self.started.append(scope["path"])
        await self.finish.wait()

    async def ask(self, *paths):
        asked = [asyncio.create_task(self.application({"path": p}, None, None)) for p in paths]
        for _ in range(50):
            await asyncio.sleep(0)
        return asked


def test_a_few_run_at_once_in_order_of_arrival_and_the_health_check_never_waits(monkeypatch):
    monkeypatch.setattr(request_queue, "LONGEST_TURN", 3600)
    monkeypatch.setattr(request_queue, "HEAD_START", 0)

    async def crowd():
        pages, paths = Pages(), [f"/{number}" for number in range(20)]
        asked = await pages.ask(*paths, "/healthz")
        assert sorted(pages.started) == [*paths[: request_queue.AT_ONCE], "/healthz"]
        asked.pop(10).cancel()
        pages.finish.set()
        await asyncio.gather(*asked)
        assert [path for path in pages.started if path != "/healthz"] == paths[:10] + paths[11:]

    asyncio.run(asyncio.wait_for(crowd(), 30))


def test_requests_that_never_end_do_not_stop_the_queue(monkeypatch):
    monkeypatch.setattr(request_queue, "LONGEST_TURN", 0.01)
    monkeypatch.setattr(request_queue, "HEAD_START", 0.001)

    async def crowd():
        pages = Pages()
        asked = await pages.ask(*["/slow"] * 20)
        while len(pages.started) < 20:
            await asyncio.sleep(0.01)
        assert not any(request.done() for request in asked)

    asyncio.run(asyncio.wait_for(crowd(), 30))


@pytest.mark.parametrize(("busy", "head_starts"), [(True, 5), (False, 1)])
def test_a_head_start_goes_on_only_while_the_process_is_busy(monkeypatch, busy, head_starts):
    readings = []

    def cpu():
        readings.append(len(readings) * busy)
        return readings[-1]

    monkeypatch.setattr(request_queue, "time", SimpleNamespace(process_time=cpu))
    monkeypatch.setattr(request_queue, "LONGEST_TURN", 3600)

    async def two():
        pages = Pages()
        await pages.ask("/first", "/second")
        while len(pages.started) < 2:
            await asyncio.sleep(0)

    asyncio.run(asyncio.wait_for(two(), 30))
    # Two for each of the first's, and the one with which the second's began.
    assert len(readings) == 2 * head_starts + 1


def test_threads_and_so_their_connections_are_used_again():
    threads = set()

    async def page(*_):
        threads.add(await sync_to_async(threading.current_thread)())

    async def one_after_another():
        application = request_queue.RequestQueue(page)
        for _ in range(50):
            await application({"path": "/"}, None, None)

    asyncio.run(one_after_another())
    assert len(threads) < 10


def test_on_club_night_a_crowd_behind_one_address_all_get_in(stack, tmp_path):
    with Server(tmp_path, GOLF_RATE_LIMITS="on", **stack()) as server:
        club = LiveClub(server)
        event = club.event(walk_ins=True)

        def arrive(number):
            phone = Phone(server, sockets)
            way = phone.tee_off if number % 2 else phone.join_and_play
            way(f"/join/{club.invite}", {"name": f"No. {number}"}, event)

        with ExitStack() as sockets, ThreadPoolExecutor(24) as pool:
            list(pool.map(arrive, range(24)))
        assert len(club.organiser.get(f"/events/{event}/leaderboard")["others"]) == 24
    # Joining led straight to the event.
    assert "GET /clubs/" not in server.log
