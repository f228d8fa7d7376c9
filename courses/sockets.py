"""Live leaderboards."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from django.urls import path
from django.utils import translation

from courses import boards, changes, competitions
from courses.rows import Board
from live.feeds import FeedSocket, Snapshot, Source


def board_source(key: str, competition_ids: Iterable[int], read: Callable[[], Board]) -> Source:
    """A board has words in it, so each language that is being read has a feed of its own."""
    language = translation.get_language()

    def snapshot() -> Snapshot:
        with translation.override(language):
            board = read()
        moments = [datetime.fromisoformat(at) for at in (board["opens"], board["closes"]) if at]
        return Snapshot({"type": "leaderboard", **board}, moments)

    return Source(f"{key} {language}", frozenset(map(changes.topic, competition_ids)), snapshot)


class CourseSocket(FeedSocket):
    def load(self, **route: Any) -> int:
        competition = competitions.find(code := route["code"])
        self.source = board_source(
            f"course {code}", [competition.pk], lambda: boards.leaderboard(competitions.find(code))
        )
        return competition.pk


routes = [path("ws/v1/courses/<code:code>", CourseSocket.as_asgi())]
