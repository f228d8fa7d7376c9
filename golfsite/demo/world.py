"""The made-up history: some shared courses, a family's group, a club, and some learning."""

import random
from datetime import timedelta

from django.utils import timezone

from common.codes import digest, new_secret
from courses import cards, competitions
from friends.rematches import asking
from golfengine import Rules
from golfsite.demo import family, learning
from golfsite.demo.club import ADDRESS, DemoClub
from golfsite.demo.golfers import Golfer, make_golfers
from players import accounts
from players.models import Player

USERNAME = "demo"

_SHARED = {"The Old Course": Rules.STRICT, "Sunday Links": Rules.WRAP}
_DEVICES = [("Safari", "iPad"), ("Firefox", "Windows")]


def build(password: str) -> None:
    chance = random.Random(45)
    golfers = make_golfers(chance)
    me = golfers[0]
    accounts.register(me.player, USERNAME, password)
    _add_devices(me.player)
    _share_courses(golfers[:4])
    DemoClub(golfers, chance).play_its_year()
    learning.climb_the_ladder(me, chance)
    learning.take_a_lesson(me.player)
    family.play_its_weeks(golfers[:5], chance)


def _add_devices(player: Player) -> None:
    for days, (browser, system) in enumerate(_DEVICES, start=1):
        used = timezone.now() - timedelta(days=days)
        player.devices.create(
            digest=digest(new_secret()), browser=browser, system=system, last_used=used
        )


def _share_courses(golfers: list[Golfer]) -> None:
    for weeks, (name, rules) in enumerate(_SHARED.items(), start=1):
        when = timezone.now() - timedelta(weeks=weeks)
        course = competitions.share_course(
            name, None, creator=golfers[0].player, address=ADDRESS, rules=rules
        )
        for golfer in golfers[:-1]:
            golfer.play(cards.start(course, golfer.player), when)
        golfers[-1].play(cards.start(course, golfers[-1].player), when, holes=4)
    asking.rematch(course, golfers[1].player, ADDRESS)
