import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.builders import summary
from tests.support.clubs import LiveClub, close_in
from tests.support.server import close_code, leftmost, message, receive


@pytest.fixture
def club(server):
    return LiveClub(server)


def remove(club, name):
    browser = club.organiser.browser()
    page = browser.get(f"/clubs/{club.code}/members").text
    browser.submit(re.search(rf'href="([^"]+)"><bdi>{name}<', page)[1] + "/remove")


def board_showing(socket, expected):
    while summary(board := receive(socket)) != expected:
        pass
    return board


def test_the_close_takes_effect_on_open_sockets(server, club):
    in_time, late = club.member("In time"), club.member("Late")
    code = club.event()
    with (
        in_time.table(in_time.start(code, "events")) as one,
        late.table(late.start(code, "events")) as other,
        club.organiser.socket(f"/ws/v1/events/{code}") as watcher,
    ):
        for table in (one, other):
            table.play_holes(8, "queens")
        while not one.state["over"]:
            one.play(leftmost(one.state, "queens"))
        last_score, stored = one.state["score"], other.play("d")
        close_in(server, code)

        refused = other.play("d")
        assert (refused["code"], refused["state"]["status"]) == ("closed", "NR")
        assert other.send(message(stored["seq"], "d"))["type"] == "state"
        assert one.play("f")["scores"][8] == last_score
        board = board_showing(watcher, [("1", "In time"), ("NR", "Late"), ("NS", "Olive")])
        assert board["closed"]


def test_an_extension_reaches_a_socket_that_knew_the_old_close(server, club):
    code = club.event()
    with club.organiser.table(club.organiser.start(code, "events")) as table:
        old = table.play("d")["closes"]
        close_in(server, code, seconds=86400)
        assert table.send(message(1, "d"))["closes"] > old


@pytest.mark.parametrize("suffix", ["", "/gross", "/net"])
@pytest.mark.parametrize(("kind", "terms"), [("events", {}), ("championships", {"rounds": 2})])
def test_a_board_is_for_members_only(server, club, kind, terms, suffix):
    member, removed = club.member("Member"), club.member("Removed")
    path = f"/ws/v1/{kind}/{club.event(kind, **terms)}{suffix}"
    with removed.socket(path) as socket:
        assert receive(socket)["yet_to_play_count"] == 3
        remove(club, "Removed")
        assert close_code(socket) == 4404
    for insider in (club.organiser, member):
        with insider.socket(path) as socket:
            assert receive(socket)["scoring"] == (suffix[1:] or "gross")
    for headers in (removed.headers, server.player().headers, {}):
        with pytest.raises(InvalidStatus):
            server.socket(path, **headers).__enter__()


def test_an_event_is_not_a_public_course_and_its_hands_are_their_owners(server, club):
    member = club.member("Member")
    code = club.event()
    for path in (f"/ws/v1/courses/{code}", f"/ws/v1/rounds/{member.start(code, 'events')}"):
        for player in (club.organiser, server.player()):
            with pytest.raises(InvalidStatus):
                player.socket(path).__enter__()
    assert member.request("POST", f"/courses/{code}/rounds").status_code == 404


def test_a_removed_members_open_hand_takes_no_more_moves(club):
    member = club.member("Member")
    with member.table(member.start(club.event(), "events")) as table:
        remove(club, "Member")
        refused = table.play("d")
    assert (refused["code"], refused["state"]["status"], refused["state"]["stock"]) == (
        "closed",
        "WD",
        16,
    )


def test_a_stableford_board_is_live(club):
    code = club.event(format="stableford")
    with club.organiser.socket(f"/ws/v1/events/{code}") as watcher:
        with club.organiser.table(club.organiser.start(code, "events")) as table:
            table.play("f" * 9)
        assert board_showing(watcher, [("1", "Olive")])["rows"][0]["points"] == 0
