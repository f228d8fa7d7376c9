"""Each limit on a real server. Each test calls from an address of its own, through a "proxy"."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from ipaddress import ip_network

import httpx
import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from common.limits import addresses, rates
from common.limits.addresses import client_address
from players import accounts
from tests.support import builders as make
from tests.support.crowd import Crowd
from tests.support.database import query
from tests.support.server import PASSWORD, ROOT, Script, Server, message, receive
from tests.support.services import wait_until


@pytest.fixture(scope="module")
def server(stack, tmp_path_factory):
    variables = stack() | {"GOLF_RATE_LIMITS": "on", "GOLF_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("limited"), **variables) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def table(server):
    ann = server.player()
    with ann.table(ann.start(ann.course())) as table:
        yield table


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: receive(socket), None))
    return closed.value.rcvd.code


def join(client, address):
    return client.post("/api/v1/players", json={"name": "Bo"}, headers={"X-Forwarded-For": address})


@pytest.mark.parametrize("too_big", ["é" * 2049, b"x" * 4097, "x" * 500_000], ids=len)
def test_a_message_of_4_kib_is_read_and_a_longer_one_closes_the_socket(table, too_big):
    assert table.send(json.dumps(message(1, "d")).ljust(4096))["stock"] == 15
    table.socket.send(too_big)
    assert close_code(table.socket) == 4413


def test_a_flood_is_refused_then_cut_off_while_others_play_on(server, table):
    def flood():
        # It reads between bursts: far enough behind, it would be reset with its answers unread.
        for _ in range(100):
            with suppress(ConnectionClosed):
                for _ in range(200):
                    table.socket.send("{}")
            for _ in range(200):
                table.receive()

    with Crowd(server, size=2) as crowd, ThreadPoolExecutor(1) as pool:
        flooding = pool.submit(flood)
        crowd.plays_on()
        with pytest.raises(ConnectionClosed) as closed:
            flooding.result()
        crowd.plays_on()
    codes = [answer["code"] for answer in table.heard[1:]]
    assert codes[:1000] == ["bad_message"] * 1000
    assert codes.count("rate_limited") == 2000
    assert closed.value.rcvd.code == 4429
    assert not crowd.seen["dropped"]


def test_a_hole_at_its_limit_of_actions_can_still_be_finished(server):
    ann = server.player()
    card = ann.start(ann.course())
    query(server, f"UPDATE courses_scorecard SET log = '{'du' * 499}d' WHERE id = {card}")
    with ann.table(card) as table:
        assert table.play("4")["seq"] == 1000
        refused = table.play("d")
        assert refused["code"] == "too_many_actions"
        assert "1000" in refused["message"]
        assert table.play("f")["scores"] == [34]
        assert table.play("d")["stock"] == 15


def test_a_player_has_twenty_sockets_and_gets_a_place_back_on_closing_one(server):
    ann = server.player()
    path = f"/ws/v1/rounds/{ann.start(ann.course())}"

    def opens():
        with ann.socket(path) as socket, suppress(ConnectionClosed):
            return receive(socket)

    with ExitStack() as stack:
        tabs = [stack.enter_context(ann.socket(path)) for _ in range(20)]
        assert [receive(tab)["type"] for tab in tabs] == ["state"] * 20
        assert close_code(stack.enter_context(ann.socket(path))) == 4429
        tabs[0].close()
        wait_until(opens, "the freed place")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_over_3_mib_is_refused_with_the_reason(server, chunked):
    def post(size):
        body = b'{"name": "Bo"}'.ljust(size)
        return server.http.post("/api/v1/players", content=iter([body]) if chunked else body)

    assert post(128 * 2**10).status_code == 201
    assert "128 KiB" in post(3 * 2**20).json()["message"]
    refused = post(3 * 2**20 + 1)
    assert (refused.status_code, refused.json()["code"]) == (413, "too_large")
    assert "3 MB" in refused.json()["message"]


def test_a_huge_request_is_refused_before_its_body_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/api/v1/players", headers={"Content-Length": str(10**10)})
    response = connection.getresponse()
    assert (response.status, json.load(response)["code"]) == (413, "too_large")
    connection.close()


def test_two_hundred_people_behind_one_address_join_and_watch_together(server):
    code = server.player().course()
    address = {"X-Forwarded-For": "10.0.1.1"}

    def arrive(_):
        token = join(server.http, "10.0.1.1").raise_for_status().json()["token"]
        player = Script(server, None, token)
        hand = f"/ws/v1/rounds/{player.start(code)}"
        socket = stack.enter_context(server.socket(hand, **player.headers, **address))
        watcher = stack.enter_context(server.socket(f"/ws/v1/courses/{code}", **address))
        return receive(socket)["type"], watcher

    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        arrived = list(pool.map(arrive, range(200)))
        heard = {(opening, receive(watcher)["type"]) for opening, watcher in arrived}
    assert heard == {("state", "leaderboard")}


@pytest.mark.parametrize(
    ("limit", "path", "body"),
    [
        (rates.NEW_PLAYERS, "/players", {"name": "Bo"}),
        (rates.NEW_COURSES_AT_ADDRESS, "/courses", {"name": "Links", "deals": "1-9"}),
        (rates.NEW_CLUBS, "/clubs", {"name": "Royal"}),
    ],
    ids=["players", "courses", "clubs"],
)
def test_an_address_is_refused_after_its_hourly_share_until_the_hour_is_up(
    server, limit, path, body
):
    ann = server.player(account=path == "/clubs")

    def make(address):
        headers = ann.headers | {"X-Forwarded-For": address}
        return server.http.post(f"/api/v1{path}", json=body, headers=headers)

    assert make("10.0.2.1").status_code == 201
    tally = f"WHERE key = '{limit._key('10.0.2.1')}'"
    query(server, f"UPDATE common_tally SET count = count + {limit.most - 2} {tally}")
    assert make("10.0.2.1").status_code == 201
    refused = make("10.9.9.9, 10.0.2.1")
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert f"the limit is {limit.most}. Try again in" in refused.json()["message"]
    assert make("10.0.2.2").status_code == 201
    query(server, f"UPDATE common_tally SET expires = '2020-01-01 00:00:00' {tally}")
    assert make("10.0.2.1").status_code == 201


def test_a_room_on_one_network_makes_courses_whatever_one_of_them_does(db):
    def make_course(client):
        return client.post("/courses", name="Links", deals="1-9").status_code

    keen, *others = (make.api(make.guest(f"Player {number}")) for number in range(63))
    assert [make_course(keen) for _ in range(61)] == [201] * 60 + [429]
    assert set(map(make_course, others)) == {201}


def test_only_a_trusted_proxy_can_name_the_client(server):
    transport = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
    with httpx.Client(base_url=server.url, transport=transport, timeout=30) as stranger:
        assert join(stranger, "10.0.3.1").status_code == 201
        key = rates.NEW_PLAYERS._key("127.0.0.2")
        query(server, f"UPDATE common_tally SET count = 600 WHERE key = '{key}'")
        assert join(stranger, "10.0.3.2").status_code == 429


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.7", "198.51.100.1", "192.0.2.7"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("10.0.0.1", "not an address", "10.0.0.1"),
        ("::ffff:10.0.0.1", "::ffff:192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "2001:db8::1234", "2001:db8::/64"),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_not_ours(settings, peer, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    assert client_address(peer, forwarded) == client


@pytest.mark.parametrize(
    ("url", "peer", "forwarded", "client"),
    [
        ("", "127.0.0.1", "", "127.0.0.1"),
        ("", "::1", "198.51.100.1, 127.0.0.1", "127.0.0.1"),
        ("", "192.168.1.9", "198.51.100.1", "192.168.1.9"),
        ("https://golf.test", "172.17.0.1", "198.51.100.1, 192.168.1.9", "192.168.1.9"),
        ("https://golf.test", "100.64.0.9", "198.51.100.1", "100.64.0.9"),
        ("https://golf.test", "127.0.0.1", "", ""),
    ],
)
def test_with_nothing_set_a_local_proxy_is_believed_for_one_hop(
    settings, url, peer, forwarded, client
):
    settings.PUBLIC_URL = url
    assert client_address(peer, forwarded) == client


@pytest.mark.parametrize("says_who", [True, False])
def test_one_guesser_behind_a_local_proxy_locks_nobody_else_out(db, settings, caplog, says_who):
    def sign_in(username, address):
        named = {"X-Forwarded-For": address} if says_who else {}
        form = {"username": username, "password": PASSWORD}
        return Client().post("/signin", form, headers=named).status_code

    settings.PUBLIC_URL = "http://testserver"
    addresses._tell_once.cache_clear()
    accounts.create_account("Ann", "ann", PASSWORD, "")
    guesser = client_address("127.0.0.1", "192.0.2.1" if says_who else "")
    rates.GUESSES_FROM_ADDRESS.spend(guesser, rates.GUESSES_FROM_ADDRESS.most)
    assert (sign_in("ann", "192.0.2.1") == 302) != says_who
    assert sign_in("ann", "192.0.2.2") == 302
    assert caplog.text.count("GOLF_TRUSTED_PROXIES") == 1


def test_the_docs_list_every_counted_limit():
    page = (ROOT / "docs/limits.md").read_text()
    for limit in vars(rates).values():
        if isinstance(limit, rates.Limit):
            what = limit.refusal.removeprefix("Too many ").partition(":")[0]
            assert f"| {what} | {limit.most} |" in page
