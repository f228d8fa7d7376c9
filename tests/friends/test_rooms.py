"""The room socket: who is there, how they stand, and reactions."""

import json
import time
from contextlib import ExitStack

import pytest

from courses import cards
from friends.rooms import attendance, reactions
from friends.rooms.room import MOST_SOCKETS, REREAD_EVERY
from tests.support import builders as make
from tests.support.rooms import daily_code, react, room, until, until_listed
from tests.support.server import close_code, receive


def test_a_room_follows_arrivals_moves_holes_and_departures(server):
    ann, bob = server.player("Ann"), server.player("Bob")
    code = ann.course()
    with room(bob, code) as bobs:
        [alone] = receive(bobs)["players"]
        assert (alone["player"]["name"], alone["round"], alone["present"]) == ("Bob", None, True)
        card = ann.start(code)
        until_listed(bobs, ann, round=card, hole=1, score=35, present=False)
        with ann.table(card) as table:
            table.play("d4")
            until_listed(bobs, ann, score=34, present=True)
            table.play("f")
            listed = until_listed(bobs, ann, hole=2)
        assert listed[ann.id] == {
            "player": {"id": ann.id, "name": "Ann"},
            "round": card,
            "hole": 2,
            "score": 35,
            "over": False,
            "scores": [34],
            "status": "playing",
            "present": True,
            "watchable": True,
        }
        until_listed(bobs, ann, present=False)


def test_a_three_hole_round_finishes_in_the_room_after_three(server):
    ann, bob = server.player("Ann"), server.player("Bob")
    code = ann.course(holes=3)
    card = ann.start(code)
    with room(bob, code) as bobs, ann.table(card) as table:
        until_listed(bobs, ann, hole=1)
        table.play("fff")
        until_listed(bobs, ann, hole=3, scores=[35] * 3, status="F")


def test_a_latecomer_is_told_how_everyone_stands_and_practice_stays_out(server):
    ann, bob = server.player("Ann"), server.player("Bob")
    code = ann.course()
    with ann.table(ann.start(code)) as table:
        table.play("f" * 9)
    with ann.table(ann.start(code)) as practice, bob.table(bob.start(code)) as table:
        practice.play("d4")
        table.play("d4")
        with server.socket(f"/ws/v1/courses/{code}/room") as visitor:
            first, second = receive(visitor)["players"]
    assert (first["status"], first["scores"], second["score"]) == ("F", [35] * 9, 34)


def test_the_lobby_hears_the_start(server):
    ann = server.player("Ann")
    code = ann.course(together=True)
    with room(ann, code) as lobby:
        assert receive(lobby)["opens"] is None
        ann.post(f"/courses/{code}/start")
        assert receive(lobby)["opens"]


def test_reactions_are_fixed_limited_and_for_those_with_a_name(server):
    ann, bob = server.player("Ann"), server.player("Bob")
    code = ann.course()
    path = f"/ws/v1/courses/{code}/room"
    with room(ann, code) as anns, room(bob, code) as bobs, server.socket(path) as nameless:
        receive(bobs)
        react(nameless, "clap")
        assert until(nameless, type="refused")[-1]["code"] == "not_in_room"
        for nonsense in (json.dumps({"react": "<b>hello"}), "clap", "[]", b"\x00"):
            anns.send(nonsense)
            assert until(anns, type="refused")[-1]["code"] == "bad_message"
        for _ in range(reactions.BURST * 4):
            react(anns, "clap")
        assert until(anns, type="refused")[-1]["code"] == "rate_limited"
        heard = until(bobs, type="reaction")[-1]
    assert heard == {"type": "reaction", "player": {"id": ann.id, "name": "Ann"}, "react": "clap"}


def test_the_daily_room_holds_only_those_who_share_a_group(server):
    ann, bob, stranger = map(server.player, ("Ann", "Bob", "Stranger"))
    bob.post(f"/group-invites/{ann.post('/groups', name='Lees')['invite']}")
    code = daily_code(server)
    with room(stranger, code) as theirs, room(ann, code) as anns, room(bob, code) as bobs:
        receive(anns)
        with stranger.table(stranger.start(code)), bob.table(bob.start(code)) as table:
            react(theirs, "laugh")
            until(theirs, react="laugh")
            react(bobs, "clap")
            assert until(anns, type="reaction")[-1]["react"] == "clap"
            table.play("f")
            assert set(until_listed(anns, bob, hole=2)) == {ann.id, bob.id}
    with server.socket(f"/ws/v1/courses/{code}/room") as nameless:
        assert receive(nameless)["players"] == []


def test_the_daily_room_follows_a_join_a_rename_and_a_departure_at_once(server):
    ann, bob = server.player("Ann"), server.player("Bob", account=True)
    group, browser = ann.post("/groups", name="Lees"), bob.browser()
    bob.start(code := daily_code(server))

    def wait_for(*names):
        listed = None
        while listed != names:
            players = json.loads(anns.recv(timeout=REREAD_EVERY / 3))["players"]
            listed = tuple(each["player"]["name"] for each in players)

    with room(ann, code) as anns:
        wait_for("Ann")
        # A room reads again just after it has listed someone, which would catch the join.
        time.sleep(1.2)
        bob.post(f"/group-invites/{group['invite']}")
        wait_for("Ann", "Bob")
        time.sleep(1.2)
        browser.submit("/account/name", name="Robert")
        wait_for("Ann", "Robert")
        browser.submit(f"/groups/{group['code']}/leave")
        wait_for("Ann")


def test_a_full_room_turns_the_next_away_and_play_goes_on(server):
    ann = server.player("Ann")
    code = ann.course()
    with ExitStack() as stack:
        path = f"/ws/v1/courses/{code}/room"
        crowd = [stack.enter_context(server.socket(path)) for _ in range(MOST_SOCKETS)]
        receive(crowd[-1])
        with room(ann, code) as refused, ann.table(ann.start(code)) as table:
            assert close_code(refused) == 4429
            assert table.play("d")["seq"] == 1


@pytest.mark.django_db
def test_a_long_roster_keeps_those_present_and_leaves_out_hidden_cards():
    course, count = make.course(), attendance.MOST_LISTED + 3
    started = [cards.start(course, make.guest(f"Player {n}")) for n in range(count)]
    course.cards.filter(pk=started[-1].pk).update(hidden=True)
    present = {started[0].player_id, started[-1].player_id}
    listed = attendance.read(course.pk, None, present, {}).entries
    assert set(listed) == {card.player_id for card in [started[0], *started[3:-1]]}
