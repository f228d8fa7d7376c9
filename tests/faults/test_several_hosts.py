"""Two servers that share only PostgreSQL and Redis, with the limits on."""

import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.crowd import Crowd
from tests.support.database import query
from tests.support.server import ROOT, Script, Server, leftmost, message, receive
from tests.support.services import wait_until

WITHOUT_REFRESH = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "golfsite.settings"
django.setup()
from live import feeds
from golfsite import cli
feeds.REFRESH = 3600
cli.main()
"""


@pytest.fixture(scope="module")
def hosts(postgres, redis, tmp_path_factory):
    """The second never refreshes a board unasked, so whatever it shows came through Redis."""
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "GOLF_RATE_LIMITS": "on",
        "GOLF_TRUSTED_PROXIES": "127.0.0.1",
        "PYTHONPATH": str(ROOT),
    }
    pair = [Server(tmp_path_factory.mktemp("host"), **shared) for _ in range(2)]
    pair[1].command = (sys.executable, "-c", WITHOUT_REFRESH)
    with ExitStack() as stack:
        for server in pair:
            stack.push(server.start(wait=False))
        for server in pair:
            server.wait_until_healthy()
        yield pair
    for server in pair:
        assert "Traceback" not in server.log, server.log


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


def at(server, player):
    return Script(server, player.id, player.token)


def wait_for_thru(watcher, card, holes):
    while not any(e["round"] == card and e["thru"] == holes for e in receive(watcher)["others"]):
        pass


def test_hosts_that_start_together_run_each_migration_once(hosts):
    counts = query(hosts[0], "SELECT count(*) FROM django_migrations GROUP BY app, name")
    assert set(counts) == {(1,)}


def test_a_round_moves_between_hosts_and_watchers_on_one_see_holes_finished_on_the_other(hosts):
    first, second = hosts
    ann = first.player()
    card = ann.start(code := ann.course())
    with second.socket(f"/ws/v1/courses/{code}") as watcher:
        wait_for_thru(watcher, card, 0)
        with at(second, ann).table(card) as table:
            table.play("d4")
        with ann.table(card) as table:
            assert (table.state["seq"], table.state["waste"]) == (2, "7S")
            table.play("f")
        wait_for_thru(watcher, card, 1)


def test_of_two_sockets_racing_on_one_round_exactly_one_is_applied(hosts):
    ann = hosts[0].player()
    card = ann.start(ann.course())
    choose, log, contested = random.Random(2).choice, "", 0
    with ann.table(card) as one, at(hosts[1], ann).table(card) as other:
        for seq in range(1, 151):
            legal = leftmost(one.state) * 3 + "u" * one.state["can_undo"]
            sent = {one: choose(legal), other: choose(legal)}
            for table, letter in sent.items():
                table.socket.send(json.dumps(message(seq, letter)))
            codes = {table: table.receive().get("code") for table in sent}
            (winner,) = {sent[table] for table in sent if codes[table] is None}
            assert codes == {t: None if sent[t] == winner else "out_of_step" for t in sent}
            assert one.state == other.state
            log += winner
            contested += sent[one] != sent[other]
    assert 0 < contested < 150
    assert query(hosts[0], f"SELECT log FROM courses_scorecard WHERE id = {card}") == [(log,)]
    hosts[0].manage("verify")


def test_play_resumes_by_itself_after_postgresql_crashes(hosts, postgres, request):
    crashes = request.config.getoption("--crashes")
    with Crowd(*hosts, watched=2) as crowd:
        for _ in range(crashes):
            crowd.plays_on()
            before = crowd.seen["retry"]
            with stopped(postgres):
                wait_until(lambda seen=before: crowd.seen["retry"] > seen, "a refusal")
                assert hosts[0].http.get("/healthz").status_code == 503
        crowd.plays_on()
    print(f"{crashes} crashes: {dict(crowd.seen)}")
    for server in hosts:
        server.wait_until_healthy()


def test_without_redis_play_goes_on_and_boards_catch_up(hosts, redis):
    first, second = hosts
    ann = first.player()
    card = ann.start(code := ann.course())
    with Crowd(*hosts, size=2) as crowd, second.socket(f"/ws/v1/courses/{code}") as needs_redis:
        wait_for_thru(needs_redis, card, 0)
        with stopped(redis), first.socket(f"/ws/v1/courses/{code}") as watcher:
            wait_for_thru(watcher, card, 0)
            with at(second, ann).table(card) as table:
                table.play("f")
            wait_for_thru(watcher, card, 1)
            crowd.plays_on()
        wait_for_thru(needs_redis, card, 1)
        wait_until(lambda: redis.subscribers("asgi__group__topics") == 2, "both to subscribe again")
        with ann.table(card) as table:
            table.play("f")
        wait_for_thru(needs_redis, card, 2)
    assert not crowd.seen["retry"]


def test_limits_hold_across_hosts_without_redis(hosts, redis):
    ann = hosts[0].player()
    card = ann.start(ann.course())

    def make_course(number):
        headers = ann.headers | {"X-Forwarded-For": "10.0.0.1"}
        body = {"name": "Links", "deals": "1-9"}
        return hosts[number % 2].http.post("/api/v1/courses", json=body, headers=headers)

    def opens(server):
        try:
            with at(server, ann).table(card):
                return True
        except ConnectionClosed as closed:
            code = closed.rcvd.code
        assert code == 4429
        return False

    with stopped(redis), ThreadPoolExecutor(8) as pool, ExitStack() as tabs:
        statuses = [response.status_code for response in pool.map(make_course, range(70))]
        # The limit is 60, and she has made one already.
        assert sorted(statuses) == [201] * 59 + [429] * 11

        tables = [tabs.enter_context(at(hosts[n % 2], ann).table(card)) for n in range(20)]
        assert not opens(hosts[0])
        assert not opens(hosts[1])
        tables[0].socket.close()
        wait_until(lambda: opens(hosts[1]), "the freed place to be seen by the other host")
