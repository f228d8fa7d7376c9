"""Making a knockout: its seeds, its draw and its rounds."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from django.utils.translation import gettext as _

from clubs.events import planning
from clubs.events.terms import Terms, checked, repeated
from clubs.formats.merit import by_division
from clubs.handicaps import records
from clubs.knockouts import advancing
from clubs.locking import changing
from clubs.models import Event, Knockout, Match, Member, Season, Seed
from clubs.seasons.weeks import Weeks
from common.errors import Refusal
from common.text import isolate
from golfengine import Rules
from golfengine.scoring import brackets, formats
from golfengine.scoring.formats.match_play import BYE
from players import repeats

BY_HANDICAP, BY_LOT, AS_LISTED = "handicap", "lot", "listed"


def seeded(players: Sequence[Member], by: str | Season, rules: Rules) -> list[Member]:
    """Top seed first. Those whom the table or the handicaps leave out come last."""
    if isinstance(by, Season):
        order = [member for division in by_division(Weeks(by)) for member in division.positions()]
        places = {member: place for place, member in enumerate(order)}
        return sorted(players, key=lambda member: places.get(member.pk, len(places)))
    if by == BY_LOT:
        return random.SystemRandom().sample(players, len(players))
    return records.best_first(players, rules) if by == BY_HANDICAP else list(players)


def plan(
    organiser: Member, terms: Terms, players: Sequence[Member], days_apart: int
) -> list[Terms]:
    """Each round's terms, from the first round's."""
    if len(players) not in brackets.SIZES:
        message = _("A knockout is for 2 to 128 players, not %(count)s.") % {"count": len(players)}
        raise Refusal("bad_players", message, field="players")
    if twice := next((m for at, m in enumerate(players) if m in players[:at]), None):
        message = _("%(name)s is listed twice.") % {"name": isolate(twice.name)}
        raise Refusal("bad_players", message, field="players")
    if not 0 <= days_apart <= 60:
        raise Refusal("bad_window", _("Rounds close 0 to 60 days apart."), field="days_apart")
    terms = replace(checked(terms), format=formats.DEFAULT, season=None, skins=False)
    count, named = brackets.round_count(len(players)), _("%(name)s, round %(number)s")
    rounds = repeated(terms, count, days_apart, organiser.club.zone, named)
    # By the clock a round opens when the one before closes. It must open before it closes itself.
    return rounds[:1] + [
        replace(round_, opens=min(before.closes, round_.closes - timedelta(microseconds=1)))
        for before, round_ in pairwise(rounds)
    ]


def create(organiser: Member, terms: Terms, players: Sequence[Member], days_apart: int) -> Knockout:
    """`players` are in seed order."""
    planned = plan(organiser, terms, players, days_apart)
    courses, club = planning.draw_courses(organiser, planned), organiser.club
    with changing(club):
        knockout = club.knockouts.create(name=checked(terms).name)
        seeds = Seed.objects.bulk_create(
            Seed(knockout=knockout, number=number, member=member)
            for number, member in enumerate(players, start=1)
        )
        first, *later = (
            planning.save(Event(club=club, knockout=knockout, round_number=number), round_, course)
            for number, (round_, course) in enumerate(zip(planned, courses, strict=True), start=1)
        )
        matches = [
            Match(event=first, slot=slot, first=seeds[high - 1], second=seeds[low - 1])
            if low
            else Match(
                event=first, slot=slot, first=seeds[high - 1], winner=seeds[high - 1], result=BYE
            )
            for slot, (high, low) in enumerate(brackets.draw(len(players)))
        ]
        for to_come, event in enumerate(reversed(later)):
            matches += [Match(event=event, slot=slot) for slot in range(2**to_come)]
        Match.objects.bulk_create(matches)
        advancing.advance(knockout)
        return repeats.made(knockout)
