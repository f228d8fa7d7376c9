"""Best-effort news, for rooms and watchers, that a player's name, groups or privacy changed."""

from live import topics


def topic(player_id: int) -> str:
    return f"player {player_id}"


def announce(*player_ids: int) -> None:
    topics.announce(*map(topic, player_ids))
