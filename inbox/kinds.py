"""Declaring a kind of message, sending one, and reading those that are still true."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet

from inbox.models import Message
from live import topics
from players.models import Player

Subject = TypeVar("Subject", bound=Model)

_declared: dict[str, "Kind[Any]"] = {}


@dataclass(frozen=True)
class Kind(Generic[Subject]):
    code: str
    # The rows of which it is still true, for this reader. Any other message is withdrawn.
    subjects: Callable[[Player], QuerySet[Subject]]
    # The sentence, and the one page that it leads to.
    words: Callable[[Subject, Message], tuple[str, str]]
    # Drawn with `note` at the top of whatever page is open, until it is answered or read.
    banner: str = ""

    def __post_init__(self) -> None:
        assert self.code not in _declared, self.code
        _declared[self.code] = self

    def send(self, to: Iterable[int | None], about: Subject, **parameters: object) -> None:
        """Call in the transaction that made it true. Sending it again changes nothing."""
        players = [player for player in to if player]
        rows = [
            Message(player_id=player, kind=self.code, about=about.pk, parameters=parameters)
            for player in players
        ]
        Message.objects.bulk_create(rows, ignore_conflicts=True)
        announce(*players)

    def withdraw(self, about: Subject) -> None:
        """So that open pages drop it at once, and it can be sent afresh."""
        announce(*self.sent(about).values_list("player", flat=True))
        self.sent(about).delete()

    def sent(self, about: Subject) -> QuerySet[Message]:
        return Message.objects.filter(kind=self.code, about=about.pk)


@dataclass(frozen=True)
class Note:
    """A message as its reader sees it."""

    message: Message
    kind: Kind[Any]
    subject: Any
    text: str
    url: str


def notes(player: Player, messages: Iterable[Message]) -> list[Note]:
    """One query for each kind among them."""
    messages = list(messages)
    subjects = {
        code: _declared[code]
        .subjects(player)
        .in_bulk([message.about for message in messages if message.kind == code])
        for code in {message.kind for message in messages}
    }
    return [
        Note(message, kind, subject, *kind.words(subject, message))
        for message in messages
        if (subject := subjects[(kind := _declared[message.kind]).code].get(message.about))
    ]


def unread(player: Player) -> list[Note]:
    return notes(player, player.messages.filter(read=False).order_by("-id"))


def topic(player_id: int) -> str:
    return f"inbox {player_id}"


def announce(*player_ids: int) -> None:
    topics.announce(*map(topic, player_ids))
