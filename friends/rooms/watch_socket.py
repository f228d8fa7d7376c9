"""The watch socket. It sends from a task of its own, so the player never waits for it."""

import asyncio
import logging
import time
from collections import Counter
from typing import Any

from django.db import Error as DatabaseError
from django.utils import timezone

from common.background import DatabaseThread, spawn
from common.errors import NotFound
from courses import changes, moves
from friends import player_news
from friends.rooms import watching
from live import close_codes, topics
from live.sockets import GuardedSocket
from live.waiting import in_about, wait_at_most
from play import progress
from play.protocol import encode

MOST_WATCHERS = 50
REREAD_EVERY = 30.0  # news can be lost
_SHORTEST_GAP = 0.05

logger = logging.getLogger(__name__)

_queries = DatabaseThread("watchers")
_watchers: Counter[int] = Counter()


class WatchSocket(GuardedSocket):
    permit = watching.may_follow

    _state: progress.State
    _hidden_for: watching.Reason | None
    _holes_finished = 0
    _reread_at = 0.0

    def load(self, **route: Any) -> int:
        assert self.login, "a socket with a permit is refused without a login"
        card = watching.find_card(self.login.player_id, route["card_id"])
        assert card.player_id, "only a player's card can be followed"
        self._watcher, self._owner = self.login.player_id, card.player_id
        self._card, self._competition = card.pk, card.competition_id
        self._topics = [player_news.topic(self._owner)]
        # The daily board changes whenever a stranger tees off.
        if not card.competition.policy.group_mates_only:
            self._topics.append(changes.topic(self._competition))
        return card.pk

    async def opened(self) -> None:
        if _watchers[self._card] >= MOST_WATCHERS:
            return await self.shut(close_codes.TOO_MANY)
        _watchers[self._card] += 1
        self.while_open.callback(self._leave)
        self._state, self._changed = {"seq": -1}, asyncio.Event()
        for subscription in (
            progress.following(self._competition, self._owner, self._on_move),
            progress.following(self._competition, self._watcher, self._on_own_move),
            *(topics.subscribed(topic, self._on_change) for topic in self._topics),
        ):
            self.while_open.enter_context(subscription)
        self.while_open.callback(spawn(self._run()).cancel)

    async def _run(self) -> None:
        try:
            await self._send_changes()
        except NotFound:
            await self.shut(close_codes.NOT_YOURS)
        except DatabaseError:
            await self.shut(close_codes.TRY_LATER)
        except Exception:
            logger.exception("A watcher's socket failed")
            await self.shut(close_codes.TRY_LATER)

    async def _send_changes(self) -> None:
        sent = ""
        while not self.closed:
            self._changed.clear()
            await self.confirm_login()
            if time.monotonic() >= self._reread_at:
                await self._reread()
            text = encode(watching.message(self._state, self._hidden_for, self._holes_finished))
            if text != sent:
                await self.say(sent := text)
            await asyncio.sleep(_SHORTEST_GAP)
            await wait_at_most(self._changed, self._reread_at - time.monotonic())

    async def _reread(self) -> None:
        self._reread_at = in_about(REREAD_EVERY)
        view = await _queries.run(watching.read, self._watcher, self._card)
        if view.owner != self._owner:
            # Merged. The moves now come on another topic, which a new socket will follow.
            await self.shut(close_codes.TRY_LATER)
        if view.closes:
            until_close = (view.closes - timezone.now()).total_seconds()
            self._reread_at = min(self._reread_at, time.monotonic() + until_close)
        self._hidden_for = view.hidden_for
        self._holes_finished = max(self._holes_finished, view.holes_finished)
        if view.state["seq"] >= self._state["seq"]:
            self._state = view.state

    def _on_move(self, card: int, state: progress.State) -> None:
        if card == self._card and state["seq"] > self._state["seq"]:
            self._state = state
            self._changed.set()

    def _on_own_move(self, _card: int, state: progress.State) -> None:
        if len(state["scores"]) > self._holes_finished:
            self._holes_finished = len(state["scores"])
            self._changed.set()

    def _on_change(self, cause: str | None) -> None:
        # A finished hole arrives as a move.
        if cause != moves.HOLE_FINISHED:
            self._reread_at = 0.0
            self._changed.set()

    def _leave(self) -> None:
        _watchers[self._card] -= 1
        if not _watchers[self._card]:
            del _watchers[self._card]
