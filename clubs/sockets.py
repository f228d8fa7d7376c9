"""The live boards of a club, for members only."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q
from django.urls import path

from clubs import access
from clubs.boards import tabs
from clubs.championships import standings as championships
from clubs.events.standings import Standings, standings
from clubs.locking import advance_knockouts
from clubs.models import Contest, Event, Events, Member
from common.codes import digest
from common.errors import NotFound
from courses import changes
from courses.rows import Board
from courses.sockets import board_source
from live.feeds import FeedSocket, Snapshot, Source

Finder = Callable[[int, str], tuple[Member, Contest]]


class _MembersSocket(FeedSocket):
    permit = access.still_members

    def find(self, find: Finder, code: str) -> Contest:
        assert self.login, "a socket with a permit is refused without a login"
        return find(self.login.player_id, code)[1]


class LeaderboardSocket(_MembersSocket):
    def load(self, **route: Any) -> int:
        contest, scoring = self.find(route["find"], route["code"]), route.get("scoring")
        read: Callable[[Any, str | None], Standings] = route["read"]

        def first_page() -> Board:
            return tabs.leaderboard(read(_afresh(contest), scoring))

        key = f"club {contest.code} {scoring}"
        self.source = board_source(key, _competitions(contest), first_page)
        return contest.club_id


class TabSocket(_MembersSocket):
    """Says only that a board has changed. The page then fetches it, in its reader's language."""

    def load(self, **route: Any) -> int:
        contest, code = self.find(route["find"], route["code"]), route["tab"]
        tabs.choose(tabs.of(contest), code)

        def version() -> Snapshot:
            current = _afresh(contest)
            table = tabs.choose(tabs.of(current), code).table()
            names = "competition__opens", "competition__closes", "competition__cancelled"
            windows = list(_events(current).order_by("id").values_list(*names))
            terms = current.name, table.state, windows, _events(current).live().count()
            message = {"terms": digest(repr(terms)), "rows": digest(repr(table))}
            moments = [moment for window in windows for moment in window[:2]]
            return Snapshot({"type": "version", "state": table.state, **message}, moments)

        topics = frozenset(map(changes.topic, _competitions(contest)))
        self.source = Source(f"tab {contest.code} {code}", topics, version, min_interval=2.0)
        return contest.club_id


def _afresh(contest: Contest) -> Any:
    advance_knockouts(contest.club)
    if current := type(contest).objects.filter(pk=contest.pk).first():
        return current
    raise NotFound("It has been deleted.")


def _events(contest: Contest) -> Events:
    """Those that its boards are made from."""
    if not isinstance(contest, Event):
        return contest.events.all()
    return Event.objects.filter(Q(pk=contest.pk) | Q(knockout=contest.knockout_id or 0))


def _competitions(contest: Contest) -> list[int]:
    if isinstance(contest, Event) and not contest.knockout_id:
        return [contest.competition_id]
    return list(_events(contest).values_list("competition", flat=True))


_LEADERBOARDS = {
    "events": {"find": access.at_event, "read": standings},
    "championships": {"find": access.at_championship, "read": championships.standings},
}
_SCORINGS = {"": {}, "/gross": {"scoring": "gross"}, "/net": {"scoring": "net"}}
_TABS = {"events": access.at_event, "seasons": access.in_season, "knockouts": access.at_knockout}

routes = [
    path(f"ws/v1/{kind}/<code:code>{suffix}", LeaderboardSocket.as_asgi(), {**how, **scoring})
    for kind, how in _LEADERBOARDS.items()
    for suffix, scoring in _SCORINGS.items()
] + [
    path(f"ws/v1/{kind}/<code:code>/boards/<code:tab>", TabSocket.as_asgi(), {"find": find})
    for kind, find in _TABS.items()
]
