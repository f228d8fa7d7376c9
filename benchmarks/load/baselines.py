"""The real application, with the two consumers that it is compared with added beside it."""

from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.db import transaction
from django.urls import path

from common.background import DatabaseThread
from courses.models import Scorecard
from courses.stored_scores import tally
from golfengine.game.round import FINISH
from golfsite import asgi
from play import protocol

_database = DatabaseThread("plain")


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str) -> None:
        await self.send(text_data)


class Plain(AsyncWebsocketConsumer):
    """A transaction a move: lock, load, save.

    It keeps its hand and its connection, and checks no login: only the storing counts against it.
    """

    async def connect(self) -> None:
        self.cards = Scorecard.objects.filter(pk=self.scope["url_route"]["kwargs"]["card_id"])
        card = await database_sync_to_async(self.cards.select_related("competition__course").get)()
        self.round = card.replay()
        await self.accept()
        await self.answer(len(card.log))

    async def receive(self, text_data: str) -> None:
        action = protocol.parse(text_data)
        await _database.run(self.store, action)
        await self.answer(action.seq)

    async def answer(self, seq: int) -> None:
        state = {"type": "state", "seq": seq, **protocol.visible(self.round)}
        await self.send(protocol.encode(state))

    def store(self, action: protocol.Action) -> None:
        with transaction.atomic():
            card = self.cards.select_for_update().get()
            assert action.seq == len(card.log) + 1
            self.round = self.round.after(action.letter)
            card.log += action.letter
            if action.letter == FINISH:
                for name, figure in tally(self.round).items():
                    setattr(card, name, figure)
            card.save()


_baselines = URLRouter(
    [path("baseline/echo", Echo.as_asgi()), path("baseline/plain/<int:card_id>", Plain.as_asgi())]
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    chosen = _baselines if scope["path"].startswith("/baseline/") else asgi.application
    await chosen(scope, receive, send)
