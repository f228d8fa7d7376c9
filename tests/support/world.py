"""One of everything that an address can name, and someone in each role."""

from datetime import timedelta

from django.apps import apps
from django.db import transaction
from django.test import Client

from analysis.jobs import Question, answer
from analysis.models import Finding
from clubs.events import entries, schedules
from clubs.members import joining, membership
from courses import cards
from players import links, tokens
from players.models import OneUseLink
from tests.support import builders as make
from tests.support.routes import fill


class World:
    """The organiser is also the owner of every private thing that is tried."""

    def __init__(self, clock):
        olive = make.club()
        owner, member, removed = (
            olive.player,
            *(make.member(olive, n, make.account()) for n in "MR"),
        )
        joining.add_roster(olive, ["Listed"])
        season = schedules.create_series(olive, make.terms(), 2)
        event = season.events.earliest("id")
        self.event_card = make.play(entries.start(member, event)).pk
        membership.remove(olive, removed)
        championship = schedules.create_championship(olive, make.terms(), 2, 1)
        clock.shift(timedelta(hours=3))
        course = make.course(creator=owner)
        card = make.play(cards.start(course, owner))
        question = Question("review", 1, "strict", card.hole_logs[0])
        reviewed = Finding.objects.create(question=str(question), answer=answer(question))
        players = {"organiser": owner, "member": member.player, "removed": removed.player}
        self.players = players | {"outsider": make.account()}
        self.tokens = {role: tokens.issue(player, "t") for role, player in self.players.items()}
        self.secrets = {kind: links.issue(owner, kind) for kind in OneUseLink.Purpose}
        self.secrets["calendar"] = olive.calendar
        codes = {"clubs": olive.club.code, "events": event.code, "seasons": season.code}
        self.values = {
            "code": codes
            | {"c": course.code, "courses": course.code, "championships": championship.code},
            **dict.fromkeys(["card_id", "round_id"], card.pk),
            "hole": 1,
            "at": reviewed.answer["drops"][0]["at"],
            "token_id": owner.tokens.get().pk,
            "rival_id": make.card_of(course, "Rival", [5]).player_id,
            "member_id": member.pk,
            "action": "promote",
            "invite": olive.club.invite,
            "link": olive.club.members.get(name="Listed").link,
        }
        window = {"opens": "2026-11-01T10:00", "closes": "2026-11-01T12:00"}
        self.body = {"name": "X", **window, "weeks": 2, "rounds": 2, "player": member.player_id}

    def path(self, route):
        values = self.values | {"secret": self.secrets.get(route.split("/")[1])}
        return fill(
            route, values | ({"card_id": self.event_card} if route.startswith("/events/") else {})
        )

    def answers(self, route, role):
        """Each response, and whether it changed anything."""
        method, _, route = route.rpartition(" ")
        for verb in [method] if method else ["GET", "POST"]:
            with transaction.atomic():
                client = Client()
                if method and role in self.tokens:
                    client = Client(headers={"Authorization": f"Bearer {self.tokens[role]}"})
                elif role in self.players:
                    self.players[role].refresh_from_db()
                    client.force_login(self.players[role])
                before = snapshot()
                if method == "POST":
                    response = client.post(
                        self.path(route), self.body, content_type="application/json"
                    )
                else:
                    response = client.generic(verb, self.path(route))
                yield response, snapshot() != before
                transaction.set_rollback(True)


def snapshot():
    names = ("Club", "Member", "Event", "Entry", "Season", "Competition", "Scorecard", "Token")
    return [
        list(m.objects.order_by("pk").values_list())
        for m in apps.get_models()
        if m.__name__ in names
    ]
