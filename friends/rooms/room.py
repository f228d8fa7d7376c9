"""The people on one course, kept in memory and sent to every socket that is in the room.

Moves arrive as news and cost no query. The database is read when someone new appears, when the
course changes, and now and then in case news was lost.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from common.background import DatabaseThread, spawn
from common.errors import Refusal
from courses import changes, moves
from courses.models import Competition, Status
from friends import player_news
from friends.rooms import attendance, reactions
from friends.rooms.attendance import Attendance, Entry, Progress
from golfengine.scoring.par import HOLES
from live import close_codes, presence, topics
from live.sockets import GuardedSocket, tell
from live.throttle import Throttle
from live.waiting import in_about, wait_at_most
from play import progress
from play.protocol import encode

MOST_SOCKETS = 200
REREAD_EVERY = 30.0
_SHORTEST_GAP = 0.2
_GAP_FOR_MOVES = 1.0
# A send costs about what a move does, so a crowded process reports moves less often.
_SENDS_A_SECOND = 500

# A competition, and on the daily course the viewer, since each sees only their own groups.
Key = tuple[int, int | None]

logger = logging.getLogger(__name__)

_queries = DatabaseThread("rooms")
_rooms: dict[Key, "Room"] = {}
_in_any_room: set[GuardedSocket] = set()


def find(key: Key) -> "Room":
    if key not in _rooms:
        _rooms[key] = Room(key)
    return _rooms[key]


class Room:
    def __init__(self, key: Key) -> None:
        self._key = key
        self._competition, self._viewer = key
        self._place = progress.place(self._competition)
        self._sockets: set[GuardedSocket] = set()
        self._newcomers: dict[GuardedSocket, asyncio.Event] = {}
        self._attendance = Attendance({}, {}, None, None, HOLES)
        self._rounds: dict[int, Progress] = {}
        self._followed: set[int] = set()
        self._following = ExitStack()
        self._throttles: defaultdict[int, Throttle] = defaultdict(
            lambda: Throttle(reactions.A_SECOND, reactions.BURST)
        )
        self._text = ""
        self._reread_at = 0.0
        self._changed, self._urgent = asyncio.Event(), asyncio.Event()
        spawn(self._run())

    @property
    def full(self) -> bool:
        return len(self._sockets) + len(self._newcomers) >= MOST_SOCKETS

    @contextmanager
    def entered(self, socket: GuardedSocket) -> Iterator[asyncio.Event]:
        """The event is set once the socket has been told who is here, or closed."""
        self._newcomers[socket] = greeted = asyncio.Event()
        _in_any_room.add(socket)
        self._hurry()
        try:
            yield greeted
        finally:
            self._newcomers.pop(socket, None)
            self._sockets.discard(socket)
            _in_any_room.discard(socket)
            self._changed.set()

    def react(self, player_id: int | None, reaction: str) -> None:
        if player_id is None or player_id not in self._attendance.entries:
            raise Refusal("not_in_room", _("Only the players who are listed here can react."))
        if not self._throttles[player_id].allow():
            raise Refusal("rate_limited", _("Too many reactions. Wait a moment."))
        player = self._attendance.entries[player_id].shown(player_id)
        message = {"type": "reaction", "player": player, "react": reaction}
        topics.send(reactions.topic(self._competition), message, key=(player_id, reaction))

    async def _run(self) -> None:
        try:
            with ExitStack() as stack:
                for topic, subscriber in self._subscriptions().items():
                    stack.enter_context(topics.subscribed(topic, subscriber))
                while self._sockets or self._newcomers:
                    await self._update()
                    await asyncio.sleep(_SHORTEST_GAP)
                    gap = max(_GAP_FOR_MOVES, len(_in_any_room) / _SENDS_A_SECOND)
                    await wait_at_most(self._urgent, gap - _SHORTEST_GAP)
                    await wait_at_most(self._changed, self._reread_at - time.monotonic())
            code = close_codes.TRY_LATER
        except Competition.DoesNotExist:
            code = close_codes.NOT_YOURS
        except Exception:
            logger.exception("A room failed")
            code = close_codes.TRY_LATER
        del _rooms[self._key]
        self._following.close()
        await self._dismiss([*self._sockets, *self._newcomers], code)

    def _subscriptions(self) -> dict[str, topics.Subscriber]:
        subscriptions: dict[str, topics.Subscriber] = {
            presence.topic(self._place): self._on_presence,
            reactions.topic(self._competition): self._on_reaction,
        }
        # The daily board changes whenever a stranger tees off.
        if self._viewer is None:
            subscriptions[changes.topic(self._competition)] = self._on_change
        return subscriptions

    async def _update(self) -> None:
        self._changed.clear()
        self._urgent.clear()
        newcomers = list(self._newcomers)
        if time.monotonic() >= self._reread_at:
            try:
                await self._reread()
            except DatabaseError:
                self._reread_at = 0.0
                return await self._dismiss(newcomers, close_codes.TRY_LATER)
        text = encode(self._message())
        audience = newcomers + (list(self._sockets) if text != self._text else [])
        self._text = text
        await tell(audience, text)
        for socket in newcomers:
            if greeted := self._newcomers.pop(socket, None):
                self._sockets.add(socket)
                greeted.set()

    async def _reread(self) -> None:
        self._reread_at = in_about(REREAD_EVERY)
        present, known = presence.everyone(self._place), dict(self._rounds)
        self._attendance = await _queries.run(
            attendance.read, self._competition, self._viewer, present, known
        )
        heard, self._rounds = self._rounds, dict(self._attendance.rounds)
        for card in heard.keys() & self._rounds.keys():
            self._note(card, heard[card])
        self._follow(set(self._attendance.entries))

    def _follow(self, players: set[int]) -> None:
        if players == self._followed:
            return
        if players - self._followed:
            # They may have moved between the query and now.
            self._reread_at = 0.0
        self._followed = players
        self._following.close()
        for player in players:
            self._following.enter_context(
                progress.following(self._competition, player, self._on_move)
            )
            self._following.enter_context(
                topics.subscribed(player_news.topic(player), self._on_change)
            )

    def _message(self) -> dict[str, Any]:
        players = [self._describe(*pair) for pair in sorted(self._attendance.entries.items())]
        listed = [player for player in players if player["round"] or player["present"]]
        return {"type": "room", "players": listed, "opens": self._attendance.opens}

    def _describe(self, player_id: int, entry: Entry) -> dict[str, Any]:
        so_far = self._rounds[entry.card] if entry.card else None
        finished = so_far and len(so_far.scores) == self._attendance.holes
        return {
            "player": entry.shown(player_id),
            "round": entry.card,
            "hole": so_far and so_far.hole,
            "score": so_far and so_far.score,
            "over": bool(so_far and so_far.over),
            "scores": so_far.scores if so_far else [],
            "status": Status.FINISHED.value if finished else entry.status,
            "present": presence.includes(self._place, player_id),
            "watchable": entry.watchable,
        }

    def _note(self, card: int, so_far: Progress) -> None:
        before = self._rounds[card]
        if so_far.seq > before.seq:
            self._rounds[card] = so_far
            self._changed.set()
            if (so_far.scores, so_far.over) != (before.scores, before.over):
                self._urgent.set()

    def _on_move(self, card: int, state: progress.State) -> None:
        if card in self._rounds:
            self._note(card, Progress.of(state))
        else:
            self._mark_stale()

    def _on_presence(self, players: set[int]) -> None:
        if self._attendance.circle is not None:
            players = players & self._attendance.circle
        if players - self._attendance.entries.keys():
            self._mark_stale()
        elif players:
            self._hurry()

    def _on_reaction(self, message: dict[str, Any]) -> None:
        circle = self._attendance.circle
        if self._sockets and (circle is None or message["player"]["id"] in circle):
            spawn(tell(list(self._sockets), encode(message)))

    def _on_change(self, cause: str | None) -> None:
        # A finished hole arrives as a move.
        if cause != moves.HOLE_FINISHED:
            self._mark_stale()

    def _mark_stale(self) -> None:
        self._reread_at = 0.0
        self._hurry()

    def _hurry(self) -> None:
        self._urgent.set()
        self._changed.set()

    async def _dismiss(self, sockets: list[GuardedSocket], code: int) -> None:
        for socket in sockets:
            await socket.shut(code)
            if greeted := self._newcomers.pop(socket, None):
                greeted.set()
