"""Two servers that share only PostgreSQL and Redis."""

from contextlib import ExitStack

import pytest

from tests.support.rooms import react, room, until, until_listed, watch
from tests.support.server import Script, Server
from tests.support.services import Redis, wait_until


@pytest.fixture
def own_redis(redis):
    """The shared one only says whether Redis is installed: this one gets stopped."""
    running = Redis()
    yield running
    running.stop()


def test_friends_on_two_hosts_meet_and_play_on_without_redis(postgres, own_redis, tmp_path):
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": own_redis.url}
    with ExitStack() as stack:
        first, second = (stack.enter_context(Server(tmp_path / n, **shared)) for n in "ab")

        def wait_for_redis():
            wait_until(lambda: own_redis.subscribers("asgi__group__topics") == 2, "subscribers")

        wait_for_redis()
        ann, bob = first.player("Ann"), second.player("Bob")
        card = ann.start(code := ann.course())
        bobs_room = stack.enter_context(room(bob, code))
        watcher = stack.enter_context(watch(bob, card))
        with Script(first, bob.id, bob.token).table(bob.start(code)) as bobs:
            until(watcher, type="hidden")
            bobs.play("f")
        until(watcher, type="state")

        with ann.table(card) as table, room(ann, code) as anns_room:
            until_listed(anns_room, bob, present=True, hole=2)
            table.play("d4")
            assert until(watcher, seq=2)[-1]["waste"] == "7S"
            until_listed(bobs_room, ann, present=True, score=34)
            react(bobs_room, "clap")
            assert until(anns_room, type="reaction")[-1]["player"]["name"] == "Bob"

            own_redis.stop()
            assert table.play("dd")["seq"] == 4
            with watch(bob, card) as latecomer:
                until(latecomer, seq=4)
            own_redis.start()
            wait_for_redis()
            table.play("d")
            until(watcher, seq=5)
        until_listed(bobs_room, ann, present=False)
    assert "Traceback" not in first.log + second.log


def test_two_installations_that_share_a_redis_do_not_hear_each_other(own_redis, tmp_path):
    with ExitStack() as stack:
        ours, theirs = (
            stack.enter_context(Server(tmp_path / n, REDIS_URL=own_redis.url)) for n in "ab"
        )
        wait_until(lambda: own_redis.subscribers("asgi__group__topics") == 2, "subscribers")
        # Each is player 1, with round 1 on course 1.
        ann, stranger = ours.player("Ann"), theirs.player("Stranger")
        card, other = ann.start(ann.course()), stranger.start(stranger.course())
        with watch(ann, card) as watcher, stranger.table(other) as table:
            until(watcher, seq=0)
            table.play("dd")
            with pytest.raises(TimeoutError):
                watcher.recv(timeout=1)
