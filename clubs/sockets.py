"""The live boards of events and championships, for members only."""

from collections.abc import Callable
from typing import Any

from django.urls import path

from clubs import access
from clubs.events.standings import Contest, standings
from clubs.locking import catch_up
from clubs.models import Event, Member
from courses.rows import Board
from courses.sockets import board_source
from live.feeds import FeedSocket


class ClubBoardSocket(FeedSocket):
    permit = access.still_members

    def load(self, **route: Any) -> int:
        assert self.login, "a socket with a permit is refused without a login"
        scoring = route.get("scoring")
        find: Callable[[int, str], tuple[Member, Contest]] = route["find"]
        member, contest = find(self.login.player_id, route["code"])
        events = [contest] if isinstance(contest, Event) else contest.events.all()

        def first_page() -> Board:
            catch_up(member.club)
            return standings(type(contest).objects.get(pk=contest.pk), scoring).board()

        competitions = frozenset(event.competition_id for event in events)
        self.source = board_source(f"club {contest.code} {scoring}", competitions, first_page)
        return member.club_id


routes = [
    path(f"ws/v1/{kind}/<code:code>{suffix}", ClubBoardSocket.as_asgi(), {"find": find, **extra})
    for kind, find in (("events", access.at_event), ("championships", access.at_championship))
    for suffix, extra in (("", {}), ("/gross", {"scoring": "gross"}), ("/net", {"scoring": "net"}))
]
