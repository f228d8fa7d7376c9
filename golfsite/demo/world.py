"""The made-up history: some shared courses, a family's group, and a club."""

import random
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from courses import cards, competitions
from courses.models import Competition, daily_code
from friends.groups import closing, membership
from golfengine import Rules
from golfengine.scoring.par import SHORT_HOLES
from golfsite.demo.club import ADDRESS, DemoClub
from golfsite.demo.golfers import Golfer, make_golfers
from players import accounts

USERNAME = "demo"

_SHARED = {"The Old Course": Rules.STRICT, "Sunday Links": Rules.WRAP}
_DAILIES_PLAYED = 3


def build(password: str) -> None:
    chance = random.Random(45)
    golfers = make_golfers(chance)
    accounts.register(golfers[0].player, USERNAME, password)
    _share_courses(golfers[:4])
    _play_dailies_as_a_group(golfers[:4])
    DemoClub(golfers, chance).play_its_year()


def _share_courses(golfers: list[Golfer]) -> None:
    for weeks, (name, rules) in enumerate(_SHARED.items(), start=1):
        when = timezone.now() - timedelta(weeks=weeks)
        course = competitions.share_course(
            name, None, creator=golfers[0].player, address=ADDRESS, rules=rules
        )
        for golfer in golfers[:-1]:
            golfer.play(cards.start(course, golfer.player), when)
        golfers[-1].play(cards.start(course, golfers[-1].player), when, holes=4)


def _play_dailies_as_a_group(golfers: list[Golfer]) -> None:
    """Each day's course is played as today's, and then dated back. The group comes afterwards."""
    today = competitions.current_day()
    for days in range(_DAILIES_PLAYED, -1, -1):
        daily, ago = competitions.today(), timedelta(days=days)
        for golfer in golfers if days else golfers[1:]:
            golfer.play(cards.start(daily, golfer.player), timezone.now() - ago)
        Competition.objects.filter(pk=daily.pk).update(
            code=daily_code(today - ago), opens=F("opens") - ago, closes=F("closes") - ago
        )
    first = today - timedelta(days=_DAILIES_PLAYED)
    group = membership.create(golfers[0].player, "The Fairways", SHORT_HOLES, strokes=True)
    for golfer in golfers[1:]:
        group.members.create(player=golfer.player, since=first)
    group.members.update(since=first)
    group.open_from, group.closes = first, timezone.now()
    closing.follow([group])
