"""A long past for a `World`, inserted in bulk. Every round is a legal one, so `verify` passes."""

import random
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from django.db.models import F
from django.utils import timezone

from analysis.jobs import VERSIONS
from clubs.championships import planning as championships
from clubs.contests import managing
from clubs.events import teams
from clubs.knockouts import planning as knockouts
from clubs.models import Entry, Event, Member, Seed
from clubs.seasons import planning as seasons
from coaching.models import Blunder, Summary
from common import due
from common.text import name_key
from courses import competitions, stored_scores
from courses.models import Competition, Course, Scorecard, daily_code
from friends.groups import closing, membership
from golfengine import Round, Rules
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH
from players.models import Player
from tests.support import builders as make

_DEALS, _RULES = tuple(range(1, 10)), Rules.QUEENS
_DIFFERENT_ROUNDS = 100
_OLD_FIELD, _GROUP = 12, 6
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)


@dataclass(frozen=True)
class Size:
    members: int  # who all play in each of the running season's
    weeks: int
    old_seasons: int  # from when the club had a dozen members, each of
    old_weeks: int
    open_events: int
    rounds: int  # of the owner's, each on a course of its own, and half against the friend
    board: int  # cards on one shared course
    groups: int  # of the owner's, and the first has played for so many
    days: int


class Past:
    """What it leaves in attributes is the largest of its kind."""

    def __init__(self, world, size):
        self.size, self.chance = size, random.Random(45)
        self.course = competitions.lay_out(_DEALS, _RULES)
        self.course.save()
        self.olive, self.members = world.members["organiser"], list(world.club.active_members)
        world.club.members.update(joined=timezone.now() - 1000 * _WEEK)
        self._old_seasons()
        self._this_year()
        self._shared_courses(world.owner, world.friend)
        self._groups(world.owner)
        self._sum_up(world.owner)

    def _old_seasons(self):
        self._admit(min(_OLD_FIELD, self.size.members))
        weeks = self.size.old_weeks
        for left in range(self.size.old_seasons, 0, -1):
            terms = make.terms(name=f"Old league {left}")
            self.ended = seasons.create_series(self.olive, terms, weeks)
            self._play_weeks(self.ended.events.all(), self.size.weeks + left * weeks)

    def _this_year(self):
        olive, weeks = self.olive, self.size.weeks
        self._admit(self.size.members)
        terms = make.terms(name="This year", net=True, skins=True)
        self.season = seasons.create_series(olive, terms, weeks + 1, best=max(1, weeks // 2))
        teams.pick(olive, self.season, 2, teams.balanced(self.members, 4))
        *over, self.live = self.season.events.order_by("id")
        self._play_weeks(over, weeks)
        self.closed = Event.objects.get(pk=over[-1].pk)
        managing.publish(olive, self.closed, on=True)
        self.season.refresh_from_db()
        seasons.change_points(olive, self.season, range(200, 0, -1), self.season.best)
        self._set_window(self.live, timezone.now() - _DAY / 2)
        self._enter(self.live, [each for each in self.members if each.name != "Owner"])
        for _ in range(self.size.open_events):
            make.event(olive, hours=48)

        self.championship = championships.create(olive, make.terms(name="Open", net=True), 2, 1)
        first, second = self.championship.events.order_by("id")
        self._play_weeks([first], 1)
        self._set_window(second, timezone.now() - _DAY / 2)
        self._enter(second, self.members)
        drawn = self.members[:-2][:128]
        self.knockout = knockouts.create(olive, make.terms(name="Plate", net=True), drawn, 7)
        self._play_weeks([self.knockout.events.earliest("id")], 1, drawn)

    def _admit(self, in_all):
        players = _players("Member", range(len(self.members), in_all))
        same = {"club": self.olive.club, "joined": timezone.now() - (self.size.weeks + 1) * _WEEK}
        if len(self.members) < _OLD_FIELD:
            same["joined"] -= 900 * _WEEK
        self.members += Member.objects.bulk_create(
            Member(player=each, name=each.name, name_key=name_key(each.name), **same)
            for each in players
        )

    def _play_weeks(self, events, weeks_ago, members=None):
        for week, event in enumerate(sorted(events, key=lambda each: each.pk)):
            self._set_window(event, timezone.now() - (weeks_ago - week) * _WEEK)
            self._enter(event, members or self.members)
        due.settle()

    def _set_window(self, event, opens):
        window = {"opens": opens, "closes": opens + _DAY}
        Competition.objects.filter(event=event).update(course=self.course, **window)

    def _enter(self, event, members):
        cards = self._cards((event.competition, each.player) for each in members)
        team = dict(event.teams.values_list("players", "pk"))
        seed = dict(Seed.objects.filter(knockout=event.knockout).values_list("member", "pk"))
        Entry.objects.bulk_create(
            Entry(
                event=event,
                member=member,
                counts_for=member,
                card=card,
                handicap=self.chance.randint(0, 30),
                team_id=team.get(member.pk),
                seed_id=seed.get(member.pk),
            )
            for member, card in zip(members, cards, strict=True)
        )

    def _shared_courses(self, owner, friend):
        made = Competition.objects.bulk_create(
            Competition(name="Links", course=course, undo="free", creator=owner)
            for course in self._courses(self.size.rounds)
        )
        self._cards([(each, owner) for each in made] + [(each, friend) for each in made[::2]])
        guest = Player.objects.create(name="Guest", offered_to=friend)
        self._cards((each, guest) for each in [made[0], *made[1::4]])
        terms = {"name": "Crowded", "undo": "free", "holes": 3, "creator": owner}
        self.crowded = competitions.create(self.course, **terms)
        crowd = [owner, friend, *_players("Player", range(self.size.board))]
        self._cards((self.crowded, each) for each in crowd)

    def _groups(self, owner):
        today = competitions.current_day()
        days = [today - ago * _DAY for ago in range(self.size.days + 1, 1, -1)]
        terms = {"kind": Competition.Kind.DAILY, "undo": "fair", "sealed": True, "close_done": True}
        dailies = Competition.objects.bulk_create(
            Competition(code=daily_code(day), course=course, opens=opens, closes=closes, **terms)
            for day, course in zip(days, self._courses(len(days)), strict=True)
            for opens, closes in [competitions.window(day)]
        )
        family = [owner, *_players("Cousin", range(_GROUP - 1))]
        self._cards((daily, player) for daily in dailies for player in family)
        Competition.objects.filter(pk=competitions.today().pk).update(course=self.course)
        self._cards((competitions.today(), player) for player in family[1:])
        for number in range(self.size.groups, 0, -1):
            self.group = membership.create(owner, f"Family {number}", 3, strokes=True)
            first = days[0] if number == 1 else days[-1]
            for player in family[1:]:
                self.group.members.create(player=player, since=first)
            self.group.members.update(since=first)
            self.group.open_from, self.group.closes = first, timezone.now()
            closing.follow([self.group])

    def _sum_up(self, player):
        figures = {"lost": 10, "luck": 0, "variance": 100, "lost_to": {}, "saw_stock": False}
        cards = list(player.cards.all())
        Summary.objects.bulk_create(
            Summary(
                card=card, version=VERSIONS["analysis"], hole_scores=card.hole_scores, **figures
            )
            for card in cards
        )
        Blunder.objects.bulk_create(Blunder(card=card, hole=1, at=0, loss=2) for card in cards)
        player.cards.update(ended=F("started"))

    def _courses(self, count):
        same = {name: getattr(self.course, name) for name in ("deal_numbers", "rules", "rating")}
        return Course.objects.bulk_create(Course(**same) for _ in range(count))

    def _cards(self, pairs):
        return Scorecard.objects.bulk_create(
            Scorecard(
                competition=competition,
                player=player,
                entrant=player.pk,
                name=player.name,
                name_key=name_key(player.name),
                ranked=True,
                **_round(self.chance.randrange(_DIFFERENT_ROUNDS), competition.holes),
            )
            for competition, player in pairs
        )


def _players(called, numbers):
    return Player.objects.bulk_create(Player(name=f"{called} {number}") for number in numbers)


@cache
def _round(seed, holes):
    """What is stored for someone who plays any card that fits."""
    choose, round_, log = random.Random(seed).choice, Round.start(_DEALS[:holes], _RULES), ""
    while not round_.finished:
        position = round_.hand.position
        letter = FINISH if position.over else str(choose(position.playable or [DRAW]))
        round_, log = round_.after(letter), log + letter
    return {"log": log, **stored_scores.tally(round_)}
