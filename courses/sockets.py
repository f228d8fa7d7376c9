"""Live leaderboards."""

from collections.abc import Callable, Iterable
from typing import Any

from django.urls import path
from django.utils import translation

from courses import boards, changes, competitions
from courses.board import Board
from courses.board_json import as_json
from live.feeds import FeedSocket, Snapshot, Source


def board_source(
    key: str, competition_ids: Iterable[int], read: Callable[[], Snapshot], every: float = 1
) -> Source:
    """A board has words in it, so each language that is being read has a feed of its own."""
    language = translation.get_language()

    def snapshot() -> Snapshot:
        with translation.override(language):
            return read()

    return Source(
        f"{key} {language}", frozenset(map(changes.topic, competition_ids)), snapshot, every
    )


def first_page(board: Board) -> Snapshot:
    assert board.competition
    message = {"type": "leaderboard", **as_json(board)}
    del message["me"]
    return Snapshot(
        message, list(filter(None, (board.competition.opens, board.competition.closes)))
    )


class CourseSocket(FeedSocket):
    def load(self, **route: Any) -> int:
        competition = competitions.find(code := route["code"])
        self.source = board_source(
            f"course {code}",
            [competition.pk],
            lambda: first_page(boards.leaderboard(competitions.find(code))),
        )
        return competition.pk


routes = [path("ws/v1/courses/<code:code>", CourseSocket.as_asgi())]
