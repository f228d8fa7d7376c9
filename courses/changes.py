"""Best-effort news that a competition's board has changed."""

from live import topics


def topic(competition_id: int) -> str:
    return f"competition {competition_id}"


def announce(*competition_ids: int) -> None:
    topics.announce(*map(topic, competition_ids))
