"""The hand socket and the board socket, against a real server."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from golfengine import Position
from tests.support.builders import LEFTMOST
from tests.support.server import Table, close_code, login_header, message, receive


@pytest.fixture
def ann(server):
    return server.player("Ann")


def sit(player, deals="1-9", **terms):
    return player.table(player.start(player.course(deals, **terms)))


def test_a_turn_and_a_play(ann):
    with sit(ann) as table:
        assert (table.state["seq"], table.state["score"]) == (0, 35)
        state = table.play("d4")
    assert state["columns"][0] == ["JD", "5H", "KH", "AS", "4H"]
    expected = {"seq": 2, "hole": 1, "waste": "7S", "stock": 15, "score": 34, "can_undo": True}
    assert expected.items() <= state.items()


def test_a_refusal_says_why_and_changes_nothing(ann):
    with sit(ann) as table:
        before, refused = table.state, table.play("1")
    assert (refused["code"], refused["message"]) == ("not_adjacent", "A 4 does not go on a 10.")
    assert refused["state"] == before


@pytest.mark.parametrize(
    ("undo", "refusals", "stock"), [("free", 0, 16), ("fair", 1, 15), ("none", 2, 15)]
)
def test_the_courses_undo_policy_holds(ann, undo, refusals, stock):
    with sit(ann, undo=undo) as table:
        table.play("d4uu")
    assert [answer["type"] for answer in table.heard].count("refused") == refusals
    assert table.state["stock"] == stock


@pytest.mark.parametrize(("rules", "total"), [("strict", 126), ("queens", 94), ("wrap", 43)])
def test_a_whole_round_reaches_the_board_and_takes_no_more(ann, rules, total):
    code = ann.course(rules=rules)
    with ann.table(ann.start(code)) as table:
        state = table.play_holes(rules=rules)
        assert (state["finished"], sum(state["scores"])) == (True, total)
        assert table.send(message(state["seq"], "f")) == state
        assert table.play("u")["code"] == "finished"
    assert ann.get(f"/courses/{code}/leaderboard")["me"]["total"] == total


def test_an_unturned_card_is_never_sent(ann):
    stock = Position.deal(1).stock
    with sit(ann) as table:
        for turned in range(len(stock)):
            table.play("u" if turned == 0 else "r")
            said = set(re.findall(r'"(\w\w)"|:(\w\w):', json.dumps(table.heard)))
            assert {a or b for a, b in said}.intersection(stock) == set(stock[:turned])
            table.play("d")


def test_the_same_turn_sent_twice_or_from_two_tabs_turns_one_card(ann):
    round_id = ann.start(ann.course())
    with ann.table(round_id) as one, ann.table(round_id) as other:
        for table in (one, other, one):
            table.socket.send(json.dumps(message(1, "d")))
        answers = [table.receive() for table in (one, other, one)]
    assert [(a["type"], a["seq"], a["stock"]) for a in answers] == [("state", 1, 15)] * 3


def test_a_stale_tabs_queued_moves_are_not_applied(ann):
    round_id = ann.start(ann.course("2-10"))
    with ann.table(round_id) as stale, ann.table(round_id) as fresh:
        opening_key = stale.state["key"]
        current = fresh.play("d")
        first = stale.send(message(1, "3", key=opening_key))
        second = stale.send(message(2, "d", key="1:5545555:AC:16"))
    assert first["code"] == second["code"] == "out_of_step"
    assert second["state"] == current


def test_a_socket_carries_on_from_moves_made_on_another(ann):
    round_id = ann.start(ann.course())
    with ann.table(round_id) as idle, ann.table(round_id) as busy:
        key = busy.play("d")["key"]
        assert idle.send(message(2, "4", key=key))["waste"] == "7S"


@pytest.mark.parametrize("seq", [0, -1, 3, 10**18])
def test_any_other_number_is_out_of_step(ann, seq):
    with sit(ann) as table:
        table.play("d")
        assert table.send(message(seq, "d"))["code"] == "out_of_step"
        assert table.state["stock"] == 15


def test_picking_up_scores_the_cards_left_and_undo_does_not_cross_it(ann):
    with sit(ann) as table:
        state = table.play("d4f")
        assert (state["hole"], state["scores"], state["score"]) == (2, [34], 35)
        assert table.play("u")["code"] == "cannot_undo"


def test_a_malformed_message_leaves_the_socket_open_and_a_huge_one_closes_it(ann):
    bad = [
        "",
        "{",
        "[]",
        b"\x00",
        {"seq": True, "action": "draw"},
        {"seq": 1, "action": "play"},
        message(1, "8"),
    ]
    with sit(ann) as table:
        assert {table.send(sent)["code"] for sent in bad} == {"bad_message"}
        assert table.play("d")["stock"] == 15
        table.socket.send(" " * 4097)
        assert close_code(table.socket) == 4413


def test_a_restart_resumes_the_same_hand(own_server):
    player = own_server.player()
    round_id = player.start(player.course())
    with player.table(round_id) as table:
        table.play_holes(2)
        before = table.play("ddu")
    own_server.stop()
    own_server.start()
    with player.table(round_id) as table:
        assert table.state == before


def test_only_the_owner_opens_a_round(server, ann):
    path = f"/ws/v1/rounds/{ann.start(ann.course())}"
    for headers in (server.player("Bob").headers, {}, {"Authorization": "Bearer wrong"}):
        with pytest.raises(InvalidStatus):
            server.socket(path, **headers).__enter__()


def test_a_cookie_counts_only_from_our_own_pages(server):
    player = server.player(account=True)
    path = f"/ws/v1/rounds/{player.start(player.course())}"
    cookie = login_header(player.browser())
    with Table(server.socket(path, Cookie=cookie, Origin=server.url)) as table:
        assert table.state["stock"] == 16
    for origin in (
        {},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "http://example.org"},
    ):
        with pytest.raises(InvalidStatus):
            server.socket(path, Cookie=cookie, **origin).__enter__()


def test_signing_out_everywhere_closes_open_sockets(server):
    player = server.player(account=True)
    code = player.course()
    path = f"/ws/v1/rounds/{player.start(code)}"
    page = {"Cookie": login_header(player.browser()), "Origin": server.url}
    with (
        Table(server.socket(path, **page)) as in_a_page,
        Table(player.socket(path)) as in_a_script,
        server.socket(f"/ws/v1/courses/{code}", **page) as board,
    ):
        player.browser().submit("/account/sign-out")
        assert [close_code(s) for s in (in_a_page.socket, in_a_script.socket, board)] == [4401] * 3


def test_anyone_with_the_link_watches_scores_arrive(server, ann):
    code = ann.course()
    with server.socket(f"/ws/v1/courses/{code}") as watcher:
        board = receive(watcher)
        assert (board["type"], board["par"], board["others"]) == ("leaderboard", 45, [])
        with ann.table(ann.start(code)) as table:
            for thru in (1, 2):
                table.play_holes(1)
                while [entry["scores"] for entry in board["others"]] != [LEFTMOST[:thru]]:
                    board = receive(watcher)
    assert "me" not in board
