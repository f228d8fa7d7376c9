"""News of a ranked round as it is played, for its rivals and watchers."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import msgspec

from courses import changes
from live import presence, topics

State = dict[str, Any]


def place(competition_id: int) -> str:
    """Where a competition's players are present."""
    return changes.topic(competition_id)


def attending(competition_id: int, player_id: int) -> AbstractContextManager[None]:
    return presence.at(place(competition_id), player_id)


def publish(competition_id: int, player_id: int, card_id: int, answer: str) -> None:
    """`answer` is the state that the player has just been sent."""
    topics.send(_topic(competition_id, player_id), (card_id, answer))


def following(
    competition_id: int, player_id: int, on_state: Callable[[int, State], None]
) -> AbstractContextManager[None]:
    """Calls `on_state(card_id, state)` after each move. Some may be missed, or come late."""
    return topics.subscribed(
        _topic(competition_id, player_id),
        lambda news: on_state(news[0], msgspec.json.decode(news[1])),
    )


def _topic(competition_id: int, player_id: int) -> str:
    return f"hand {competition_id} {player_id}"
