"""Who and what is in the story, and which records the test knows to be one person's."""

import itertools
import random
from dataclasses import dataclass, field

from clubs.models import Event
from friends.groups import membership
from players.models import Player
from tests.support import builders as make


@dataclass(eq=False)
class Person:
    ids: set[int] = field(default_factory=set)
    names: set[str] = field(default_factory=set)


class Impossible(Exception):
    """This step has nobody or nothing to act on just now."""


class Cast:
    """Olive organises the club, runs the server and reads every table. No step picks on her."""

    def __init__(self, seed, clock):
        self.random, self.clock = random.Random(seed), clock
        self._numbers = itertools.count(1)
        self.olive = make.club()
        self.club = self.olive.club
        Player.objects.filter(pk=self.olive.player_id).update(is_staff=True)
        self.browser, self.script = make.signed_in(self.olive.player), make.api(self.olive.player)
        self.people, self.deleted_names, self.days = [], set(), set()
        self.group = membership.create(self.new_player(), "Family")
        membership.join(self.group, self.olive.player)

    def name(self, word):
        """One that is no part of any other."""
        return f"{word}{next(self._numbers)}x"

    def new_name(self, person):
        person.names.add(name := self.name("Golfer"))
        return name

    def new_person(self):
        self.people.append(Person())
        return self.people[-1]

    def new_player(self, person=None, name=None):
        """A person's first record is sometimes an account, and any other is a guest."""
        build = make.account if person is None and self.chance(0.6) else make.guest
        person = person or self.new_person()
        player = build(name or self.new_name(person))
        person.ids.add(player.pk)
        return player

    def person_of(self, record):
        """Of a player or a member. A member with no player is known by name."""
        player_id = getattr(record, "player_id", record.pk)
        for person in self.people:
            if player_id in person.ids or (player_id is None and record.name in person.names):
                return person
        raise Impossible

    def same_person(self, one, other):
        if one is not other:
            one.ids |= other.ids
            one.names |= other.names
            self.people.remove(other)

    def players(self, **wanted):
        others = Player.objects.exclude(pk=self.olive.player_id).order_by("pk")
        return others.filter(**{"is_active": True} | wanted)

    def members(self, **wanted):
        return self.club.members.exclude(pk=self.olive.pk).filter(**wanted).order_by("pk")

    def events(self):
        return Event.objects.order_by("pk")

    def chance(self, of):
        return self.random.random() < of

    def pick(self, choices):
        return self.some(choices, 1)[0]

    def some(self, choices, count):
        if len(choices := list(choices)) < count:
            raise Impossible
        return self.random.sample(choices, count)
