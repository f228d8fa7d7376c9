"""Declaring a kind of message, sending one, and reading those that are still true."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from common.text import isolate
from inbox.models import Message, Messages
from live import topics
from players.models import Player

Subject = TypeVar("Subject", bound=Model)

# The names that several kinds share.
REQUEST, NUDGE, RESULT = "request", "nudge", "result"
LONGEST_PUSH = timedelta(days=1)
# A result that is older when it is found, after a long stop or an upgrade, is not sent.
NEWS_FOR = timedelta(days=14)
LISTED = 50

declared: dict[str, "Kind[Any]"] = {}


@dataclass(frozen=True)
class Letter:
    """One message, unsaved, for many players. `source` is the group or club that they can mute."""

    to: list[int]
    message: Message
    source: Model | None


@dataclass(frozen=True)
class Kind(Generic[Subject]):
    code: str
    # The rows of which it is still true, for this reader. Any other message is withdrawn.
    subjects: Callable[[Player], QuerySet[Subject]]
    # The sentence, and the one page that it leads to.
    words: Callable[[Subject, Message], tuple[str, str]]
    # Drawn with `note` at the top of whatever page is open, until it is answered or read.
    banner: str = ""
    # What the API calls it, if not its code.
    known_as: str = ""
    # While unread it is listed on Today, which would not otherwise show it.
    on_today: bool = False
    # A page that tells it, besides the one that it was sent with.
    also_told_at: str = ""
    # For how long a push of it is worth delivering, up to LONGEST_PUSH.
    push_for: timedelta = LONGEST_PUSH
    # The id of the one person whom its sentence names, for their badge.
    person: Callable[[Subject, Message], int | None] | None = None

    def __post_init__(self) -> None:
        assert self.code not in declared, self.code
        declared[self.code] = self

    @property
    def name(self) -> str:
        return self.known_as or self.code

    def letter(
        self,
        to: Iterable[int | None],
        about: Subject,
        source: Model | None = None,
        day: date | None = None,
        **fields: Any,
    ) -> Letter:
        """`fields` are a Message's."""
        message = Message(kind=self.code, about=about.pk, day=str(day or ""), **fields)
        return Letter([player for player in to if player], message, source)

    def send(self, to: Iterable[int | None], about: Subject, **details: Any) -> None:
        send([self.letter(to, about, **details)])

    def withdraw(self, *about: Subject) -> None:
        withdraw(self.sent(*about))

    def sent(self, *about: Subject) -> Messages:
        return Message.objects.filter(kind=self.code, about__in=[each.pk for each in about])


def send(letters: Iterable[Letter]) -> None:
    """Call in the transaction that made them true. Sending one again changes nothing."""
    letters = [letter for letter in letters if letter.to]
    if not letters:
        return
    players = {player for letter in letters for player in letter.to}
    _quieten_earlier_days(letters, players)
    fields = [f for f in Message._meta.fields if f.name not in ("id", "player", "read")]
    rows = []
    for letter in letters:
        values = [f.get_db_prep_save(getattr(letter.message, f.name), connection) for f in fields]
        source = source_of(letter.source) if letter.source else None
        rows.append((declared[letter.message.kind].name, source, *values, json.dumps(letter.to)))
    # The database makes each player's row, since a letter may be for thousands.
    each = "json_each" if connection.vendor == "sqlite" else "json_array_elements_text"
    names = ", ".join(connection.ops.quote_name(field.name) for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"""
            INSERT INTO inbox_message (player_id, "read", {names})
            SELECT CAST(value AS bigint),
                CAST(value AS bigint) IN (SELECT player_id FROM inbox_mute WHERE source IN (%s, %s))
                {", %s" * len(fields)}
            FROM {each}(%s) WHERE true ON CONFLICT DO NOTHING
            """,
            rows,
        )
    announce(*players)


def _quieten_earlier_days(letters: list[Letter], players: set[int]) -> None:
    """So that a fortnight away leaves one unread result for a group, and not fourteen."""
    dated = [letter.message for letter in letters if letter.message.day]
    for kind, day in {(message.kind, message.day) for message in dated}:
        about = [each.about for each in dated if (each.kind, each.day) == (kind, day)]
        earlier = Message.objects.filter(kind=kind, about__in=about, day__lt=day)
        earlier.filter(player__in=players, read=False).update(read=True)


def source_of(place: Model) -> str:
    return f"{place._meta.model_name} {place.pk}"


def withdraw(messages: Messages) -> None:
    """So that the mark and open pages drop them at once, and they can be sent afresh."""
    if players := set(messages.values_list("player", flat=True)):
        messages.delete()
        announce(*players)


def mark_read(player: Player, ids: Iterable[int] | None = None) -> None:
    unread = player.messages.filter(read=False)
    if (unread if ids is None else unread.filter(pk__in=ids)).update(read=True):
        announce(player.pk)


@dataclass(frozen=True)
class Note:
    """A message as its reader sees it."""

    message: Message
    kind: Kind[Any]
    subject: Any
    text: str
    url: str

    @property
    def person(self) -> int | None:
        return self.kind.person(self.subject, self.message) if self.kind.person else None


def notes(player: Player, messages: Iterable[Message]) -> list[Note]:
    """Those that are still true, in a query or two for each kind among them."""
    messages = list(messages)
    subjects = {
        code: declared[code]
        .subjects(player)
        .in_bulk({message.about for message in messages if message.kind == code})
        for code in {message.kind for message in messages}
    }
    return [
        Note(message, kind, subject, *kind.words(subject, message))
        for message in messages
        if (subject := subjects[(kind := declared[message.kind]).code].get(message.about))
    ]


def listed(player: Player) -> list[Note]:
    """The latest, newest first, and any older that are unread."""
    messages = player.messages.current().order_by("-id")
    latest = messages.filter(pk__in=messages.values("pk")[:LISTED])
    return notes(player, latest | messages.filter(read=False))


def withdraw_untrue(player: Player) -> None:
    """The mark counts rows, so this catches whatever stopped being true without a word."""
    unread = list(player.messages.unread())
    if untrue := set(unread) - {note.message for note in notes(player, unread)}:
        withdraw(player.messages.filter(pk__in=[message.pk for message in untrue]))


def who_won(what: str, winners: list[tuple[int | None, str]], message: Message) -> str:
    """The words of a result. Each winner is a player's id and a name."""
    if message.player_id in dict(winners):
        text = _("%(what)s: you won.") if len(winners) == 1 else _("%(what)s: you tied for first.")
    elif len(winners) == 1:
        text = _("%(what)s: %(name)s won.")
    else:
        text = _("%(what)s: see the result.")
    return text % {"what": isolate(what), "name": isolate(winners[0][1]) if winners else ""}


def topic(player_id: int) -> str:
    return f"inbox {player_id}"


def announce(*player_ids: int) -> None:
    topics.announce(*map(topic, player_ids))
