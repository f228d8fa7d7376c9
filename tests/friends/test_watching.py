"""The watch socket: which holes a watcher sees, and that a player never pays for it."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from friends.rooms.watch_socket import MOST_WATCHERS, REREAD_EVERY
from tests.support.clubs import LiveClub, close_in
from tests.support.rooms import daily_code, until, watch
from tests.support.server import PASSWORD, Visitor, close_code, receive


@pytest.fixture
def pair(server):
    return server.player("Ann"), server.player("Bob")


def test_a_hole_is_hidden_until_the_watcher_has_finished_it(pair):
    ann, bob = pair
    card = ann.start(code := ann.course())
    with ann.table(card) as anns, watch(bob, card) as watcher, bob.table(bob.start(code)) as bobs:
        anns.play("d4")
        heard = until(watcher, score=34)
        assert {message["type"] for message in heard} == {"hidden"}
        figures = {"hole": 1, "score": 34, "scores": [], "status": "playing"}
        assert heard[-1] == {"type": "hidden", "reason": "ahead", **figures}

        bobs.play("f")
        until(watcher, type="state", seq=2)
        state = anns.play("d")
        controls = {name: state[name] for name in ("can_undo", "can_redo", "key")}
        seen = until(watcher, seq=3)[-1]
        assert seen | controls == state
        assert seen.keys().isdisjoint(controls)

        anns.play("f")
        assert until(watcher, hole=2)[-1]["type"] == "hidden"


def test_a_watcher_cannot_move_and_a_practice_round_cannot_be_watched(pair):
    ann, bob = pair
    card = ann.start(code := ann.course())
    with ann.table(card) as table, watch(bob, card) as watcher:
        watcher.send('{"seq": 1, "action": "draw"}')
        watcher.ping().wait()
        assert table.play("f" * 9)["seq"] == 9
    with pytest.raises(InvalidStatus):
        watch(bob, ann.start(code)).__enter__()


def test_switching_off_being_watched_acts_at_once(pair):
    ann, bob = pair
    card = ann.start(code := ann.course())
    with bob.table(bob.start(code)) as bobs:
        bobs.play("f")
    with watch(bob, card) as watcher:
        assert receive(watcher)["type"] == "state"
        ann.post("/me/watching", watchable=False)
        assert receive(watcher)["reason"] == "private"
        ann.post("/me/watching", watchable=True)
        assert receive(watcher)["type"] == "state"


def test_on_the_daily_course_only_a_group_watches_and_only_while_it_is_one(server):
    ann, bob = server.player("Ann"), server.player("Bob", account=True)
    code = daily_code(server)
    card = ann.start(code)
    with bob.table(bob.start(code)) as bobs:
        bobs.play("f")
    with pytest.raises(InvalidStatus):
        watch(bob, card).__enter__()
    group = ann.post("/groups", name="Lees")
    bob.post(f"/group-invites/{group['invite']}")
    with watch(bob, card) as watcher:
        assert receive(watcher)["type"] == "state"
        bob.browser().submit(f"/groups/{group['code']}/leave")
        assert close_code(watcher) == 4404


@pytest.mark.parametrize(("deals", "before"), [(None, "hidden"), ("1-9", "state")])
def test_in_a_sealed_event_nobody_watches_before_the_close(server, deals, before):
    club = LiveClub(server)
    ann, bob = club.member("Ann"), club.member("Bob")
    code = club.event(deals=deals)
    card = ann.start(code, "events")
    with watch(bob, card) as watcher, bob.table(bob.start(code, "events")) as bobs:
        bobs.play("f" * 9)
        with ann.table(card) as anns:
            anns.play("f")
        assert until(watcher, hole=2)[-1]["type"] == before
    close_in(server, code)
    with watch(club.organiser, card) as watcher:
        assert receive(watcher)["type"] == "state"


def test_a_watcher_is_sent_to_reconnect_when_the_round_changes_hands(server):
    ann, bob = server.player("Ann", account=True), server.player("Bob")
    code, phone = ann.course(), Visitor(server)
    card = int(phone.submit(f"/c/{code}", name="Annie").headers["location"].split("/")[2])
    phone.submit("/signin", username=ann.username, password=PASSWORD)
    with watch(bob, card) as watcher:
        receive(watcher)
        phone.submit("/account/bring-along", bring="")
        with pytest.raises(ConnectionClosed) as closed:
            watcher.recv(timeout=REREAD_EVERY / 3)
    assert closed.value.rcvd.code == 4503


def test_a_cancellation_reaches_a_watcher(server):
    club = LiveClub(server)
    ann = club.member("Ann")
    card = ann.start(code := club.event(), "events")
    with watch(club.organiser, card) as watcher:
        assert receive(watcher)["status"] == "playing"
        club.organiser.browser().submit(f"/events/{code}/cancel")
        assert json.loads(watcher.recv(timeout=REREAD_EVERY / 3))["status"] == "WD"


def test_watchers_are_limited_and_those_who_never_read_hold_nothing_up(pair):
    ann, bob = pair
    card = ann.start(ann.course())
    with ExitStack() as stack, ann.table(card) as table:
        watchers = [stack.enter_context(watch(bob, card)) for _ in range(MOST_WATCHERS)]
        receive(watchers[-1])
        with watch(bob, card) as refused:
            assert close_code(refused) == 4429
        assert table.play_holes(1)["hole"] == 2
        until(watchers[0], hole=2)
