"""The live boards of a club, for members only."""

from typing import Any

from django.db.models import Q
from django.urls import path

from clubs import access
from clubs.boards import tabs
from clubs.club import home
from clubs.models import Contest, Event, Events
from clubs.night import door
from common.codes import digest
from common.errors import NotFound
from courses.sockets import board_source, first_page
from live.feeds import FeedSocket, Snapshot, Source


class BoardSocket(FeedSocket):
    """Sends a leaderboard. Of a `tab` it says only that it has changed, and the page fetches it."""

    permit = access.still_members

    def load(self, **route: Any) -> int:
        assert self.login, "a socket with a permit is refused without a login"
        contest: Contest = route["find"](self.login.player_id, route["code"])[1]
        scoring, tab = route.get("scoring"), route.get("tab")

        def read() -> Snapshot:
            if tab:
                return _version(_afresh(contest), tab)
            return first_page(tabs.leaderboard(_afresh(contest), scoring).on_page(1))

        if tab:
            tabs.choose(tabs.of(contest), tab)
        key = f"club {contest.code} {scoring} {tab}"
        self.source = board_source(key, _competitions(contest), read, every=2 if tab else 1)
        return contest.club_id


class HomeSocket(FeedSocket):
    """Says only that the club's home has changed. One feed looks for all who have it open."""

    permit = access.still_members

    def load(self, **route: Any) -> int:
        assert self.login, "a socket with a permit is refused without a login"
        club = access.in_club(self.login.player_id, route["code"]).club_id
        self.source = Source(f"club home {club}", frozenset(), lambda: home.version(club))
        return club


def _version(contest: Contest, code: str) -> Snapshot:
    board = tabs.choose(tabs.of(contest), code).draw()
    names = "competition__opens", "competition__closes", "competition__cancelled"
    windows = list(_events(contest).order_by("id").values_list(*names))
    terms = contest.name, board.state, windows, _events(contest).live().count()
    message = {"terms": digest(repr(terms)), "rows": digest(repr(board))}
    if isinstance(contest, Event):
        message |= {"opens": windows[0][0].isoformat(), "door": digest(repr(door.news(contest)))}
    moments = [moment for window in windows for moment in window[:2]]
    return Snapshot({"type": "version", "state": board.state, **message}, moments)


def _afresh(contest: Contest) -> Any:
    if current := type(contest).objects.filter(pk=contest.pk).first():
        return current
    raise NotFound("It has been deleted.")


def _competitions(contest: Contest) -> list[int]:
    if isinstance(contest, Event) and not contest.knockout_id:
        return [contest.competition_id]
    return list(_events(contest).values_list("competition", flat=True))


def _events(contest: Contest) -> Events:
    """Those that its boards are made from."""
    if not isinstance(contest, Event):
        return contest.events.all()
    return Event.objects.filter(Q(pk=contest.pk) | Q(knockout=contest.knockout_id or 0))


_LEADERBOARDS = {"events": access.at_event, "championships": access.at_championship}
_SCORINGS = {"": None, "/gross": "gross", "/net": "net"}
_TABS = _LEADERBOARDS | {"seasons": access.in_season, "knockouts": access.at_knockout}

routes = [
    path(
        f"ws/v1/{kind}/<code:code>{end}", BoardSocket.as_asgi(), {"find": find, "scoring": scoring}
    )
    for kind, find in _LEADERBOARDS.items()
    for end, scoring in _SCORINGS.items()
] + [
    path(f"ws/v1/{kind}/<code:code>/boards/<code:tab>", BoardSocket.as_asgi(), {"find": find})
    for kind, find in _TABS.items()
]
routes.append(path("ws/v1/clubs/<code:code>", HomeSocket.as_asgi()))
