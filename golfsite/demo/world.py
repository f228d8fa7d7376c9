"""The made-up history: some shared courses, and a club most of the way through a season."""

import random
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from clubs import locking
from clubs.championships import planning as championships
from clubs.club import founding
from clubs.events import entries, field, rulings
from clubs.events.terms import Terms
from clubs.members import joining, membership
from clubs.models import Event, Member
from clubs.seasons import planning as seasons
from courses import cards, competitions
from courses.models import Competition
from golfengine import Rules
from golfsite.demo.golfers import Golfer, make_golfers
from players import accounts

USERNAME = "demo"

_ADDRESS = "demo"
_WEEKS, _WEEKS_PLAYED = 20, 17
_NEWCOMER_WEEK, _DISQUALIFICATION_WEEK, _LEAVER_WEEK = 5, 7, 11
_SHARED = {"The Old Course": Rules.STRICT, "Sunday Links": Rules.WRAP, "Office Open": Rules.QUEENS}


def build(password: str) -> None:
    chance = random.Random(45)
    golfers = make_golfers(chance)
    accounts.register(golfers[0].player, USERNAME, password)
    start = timezone.now().replace(minute=0, second=0, microsecond=0) - timedelta(
        weeks=_WEEKS_PLAYED, days=1
    )
    _share_courses(golfers, start - timedelta(days=9))
    _Club(golfers, start, chance).play_season()
    for golfer in golfers[3:12]:
        golfer.play(cards.start(competitions.today(), golfer.player), timezone.now())


def _share_courses(golfers: list[Golfer], when: datetime) -> None:
    for day, (name, rules) in enumerate(_SHARED.items()):
        course = competitions.share_course(
            name, None, creator=golfers[0].player, address=_ADDRESS, rules=rules
        )
        for golfer in [*golfers[:7], golfers[0]]:
            golfer.play(cards.start(course, golfer.player), when + timedelta(days=day))
        golfers[7].play(cards.start(course, golfers[7].player), when, holes=4)


class _Club:
    """Each event is really played in a window around now, and then dated back to its own."""

    def __init__(self, golfers: list[Golfer], start: datetime, chance: random.Random) -> None:
        self.golfers, self.start, self.chance = golfers, start, chance
        self.club = founding.found(
            golfers[0].player, "Demo Golf Society", settings.TIME_ZONE, _ADDRESS
        )
        self.organiser = self.club.members.get()
        self.playing: dict[Member, Golfer] = {self.organiser: golfers[0]}
        self._admit(golfers[1:-1], start - timedelta(days=1))

    def play_season(self) -> None:
        future = timezone.now() + timedelta(days=1)
        terms = Terms("Winter league", future, future + timedelta(days=6), net=True)
        season = seasons.create_series(self.organiser, terms, _WEEKS, best=12)
        terms = replace(terms, name="Club championship", net=False)
        championship = championships.create(self.organiser, terms, 3, 7, 2, cut_size=12)
        rounds = dict(enumerate(championship.events.order_by("id"), start=_WEEKS_PLAYED - 3))
        for week, event in enumerate(season.events.order_by("id")):
            opens = self.start + timedelta(weeks=week)
            if week == _NEWCOMER_WEEK:
                self._admit(self.golfers[-1:], opens - timedelta(hours=1))
            if week == _LEAVER_WEEK:
                leaver = list(self.playing)[20]
                membership.remove(leaver, leaver)
            if week <= _WEEKS_PLAYED:
                self._play(event, opens, turnout=0.75 if week < _WEEKS_PLAYED else 0.4)
            else:
                _set_window(event, opens, opens + timedelta(days=6))
            if week == _DISQUALIFICATION_WEEK:
                card = event.competition.cards.latest("id")
                rulings.disqualify(self.organiser, event, card.pk, "Was told the cards")
            if round_ := rounds.get(week):
                self._play(round_, opens, turnout=0.6 if round_.round_number == 1 else 0.97)

    def _play(self, event: Event, opens: datetime, turnout: float) -> None:
        now, closes = timezone.now(), opens + timedelta(days=6)
        _set_window(event, now, now + timedelta(days=1))
        for member in field.yet_to_play(event):
            # The demo account plays every week but leaves the present one for its visitor.
            turns_up = closes < now if member == self.organiser else self.chance.random() < turnout
            if turns_up:
                unfinished = member != self.organiser and self.chance.random() < (
                    0.03 if closes < now else 0.3
                )
                started = opens + timedelta(hours=self.chance.uniform(0, 20))
                holes = self.chance.randint(1, 8) if unfinished else 9
                self.playing[member].play(entries.start(member, event), started, holes)
        _set_window(event, opens, closes)
        locking.catch_up(self.club)

    def _admit(self, golfers: Iterable[Golfer], when: datetime) -> None:
        for golfer in golfers:
            self.playing[joining.join(self.club, golfer.player, golfer.player.name)] = golfer
        self.club.members.filter(joined__gt=when).update(joined=when)
        self.club.log.filter(at__gt=when).update(at=when)


def _set_window(event: Event, opens: datetime, closes: datetime) -> None:
    Competition.objects.filter(pk=event.competition_id).update(opens=opens, closes=closes)
    event.refresh_from_db()
