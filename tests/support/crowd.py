"""Players who keep playing through any fault, and remember exactly what was answered."""

import json
import math
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from tests.support.database import query
from tests.support.server import Script, leftmost, message
from tests.support.services import wait_until


class Crowd:
    """Plays during a `with`, connecting to any of `servers`. Leaving it checks the promise."""

    def __init__(self, *servers, size=8, watched=0, seed=45):
        self.servers = servers
        self.code = servers[0].player().course()
        self.players = [_Player(self, random.Random(seed + number)) for number in range(size)]
        self.friends = [_Friend(player) for player in self.players[:watched]]
        self.stopping = threading.Event()
        self.abandoned = False
        self.brisk_until = math.inf

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(everyone := self.players + self.friends))
        self._playing = [self._pool.submit(each.play) for each in everyone]
        return self

    def __exit__(self, failure, *_):
        self.stopping.set()
        try:
            if not failure:
                for playing in self._playing:
                    playing.result(timeout=90)
                self._check()
        finally:
            self.abandoned = True
            self._pool.shutdown()

    def plays_on(self, moves=5):
        """Wait until every player has had that many more actions answered, and been watched."""
        targets = {(player, "answered"): player.seen["answered"] + moves for player in self.players}
        targets |= {(friend, "watched"): friend.seen["watched"] + 2 for friend in self.friends}

        def there():
            for playing in self._playing:
                assert not playing.done(), playing.result()
            return all(who.seen[what] >= target for (who, what), target in targets.items())

        self.brisk_until = math.inf
        wait_until(there, "everyone to play on", seconds=90)
        # The fault that comes next meets moves in flight. A long wait after it need not.
        self.brisk_until = time.monotonic() + 1

    @property
    def seen(self):
        return sum((each.seen.copy() for each in self.players + self.friends), Counter())

    def _check(self):
        stored = dict(query(self.servers[0], "SELECT id, log FROM courses_scorecard"))
        answered = {card: log for player in self.players for card, log in player.logs.items()}
        assert {card: stored[card] for card in answered} == answered
        for friend in self.friends:
            assert all(seq <= len(stored[card]) for card, seq in friend.shown.items())
        assert "every stored score is right" in self.servers[0].manage("verify").stdout


class _Player:
    def __init__(self, crowd, random):
        self.crowd, self.random = crowd, random
        self.token = crowd.servers[0].player().token
        self.code, self.round, self.unanswered = crowd.code, None, None
        self.logs = {}
        self.seen = Counter(dict.fromkeys(["answered", "dropped", "retry", "stored unanswered"], 0))

    @property
    def wanted(self):
        return not self.crowd.abandoned and (self.unanswered or not self.crowd.stopping.is_set())

    def play(self):
        while self.wanted:
            script = Script(self.random.choice(self.crowd.servers), None, self.token)
            try:
                if self.code is None:
                    # Only a first round can be watched.
                    self.code = script.course() if self.crowd.friends else self.crowd.code
                self.round = self.round or script.start(self.code)
                with script.table(self.round) as table:
                    self._sit_at(table)
            except (OSError, WebSocketException, httpx.HTTPError):
                self.seen["dropped"] += 1
                time.sleep(0.2)

    def _sit_at(self, table):
        extra = table.state["seq"] - len(self.logs.setdefault(self.round, ""))
        assert extra in (0, bool(self.unanswered)), "an answered action was lost, or doubled"
        self.seen["stored unanswered"] += extra
        while self.wanted:
            self.unanswered = self.unanswered or self._choose(table.state)
            seq = len(self.logs[self.round]) + 1
            answer = table.send(message(seq, self.unanswered))
            if answer.get("code") in ("retry", "rate_limited"):
                self.seen[answer["code"]] += 1
                time.sleep(0.1)
                continue
            assert (answer["type"], answer.get("seq")) == ("state", seq), answer
            self.logs[self.round] += self.unanswered
            self.unanswered = None
            self.seen["answered"] += 1
            if answer["finished"]:
                self.code = self.round = None
                return
            time.sleep(0.01 if time.monotonic() < self.crowd.brisk_until else 0.2)

    def _choose(self, state):
        """Many of these are legal twice running, so only `seq` stops a resend from repeating."""
        options = leftmost(state) * 6 + "u" * state["can_undo"] + "r" * state["can_redo"]
        return self.random.choice(options + "d" * (state["stock"] > 0 and not state["over"]))


class _Friend:
    """Finishes a player's course, and then sits in its room and watches their hand."""

    def __init__(self, player):
        self.player, self.crowd = player, player.crowd
        self.token = self.crowd.servers[0].player().token
        self.finished, self.shown = set(), {}
        self.seen = Counter(watched=0)

    def play(self):
        while not self.crowd.stopping.is_set():
            script = Script(random.choice(self.crowd.servers), None, self.token)
            card, code = self.player.round, self.player.code
            with suppress(OSError, WebSocketException, httpx.HTTPError):
                if card and code and (code in self.finished or self._finish(script, code)):
                    self._watch(script, code, card)
            time.sleep(0.1)

    def _finish(self, script, code):
        with script.table(script.start(code)) as table:
            while table.play("f")["type"] == "state" and not table.state["finished"]:
                pass
        if table.state.get("finished"):
            self.finished.add(code)
        return code in self.finished

    def _watch(self, script, code, card):
        room = f"/ws/v1/courses/{code}/room"
        with (
            script.socket(room) as own_place,
            Script(script.server, None, self.player.token).socket(room),
            script.socket(f"/ws/v1/rounds/{card}/watch") as hand,
        ):
            assert json.loads(own_place.recv(30))["type"] == "room"
            while card == self.player.round and not self.crowd.stopping.is_set():
                with suppress(TimeoutError):
                    if seq := json.loads(hand.recv(0.2)).get("seq"):
                        assert seq >= self.shown.get(card, 0), "a move that was shown was lost"
                        self.shown[card] = seq
                        self.seen["watched"] += 1
