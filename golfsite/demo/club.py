"""A club with one of every kind of competition, some finished and some under way."""

import random
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from clubs.championships import planning as championships
from clubs.club import founding, notices
from clubs.contests import managing
from clubs.events import entries, field, rulings, teams
from clubs.events.terms import Terms
from clubs.handicaps import records
from clubs.knockouts import planning as knockouts
from clubs.members import joining, removal
from clubs.models import Championship, Event, Knockout, Member, Season
from clubs.night import running
from clubs.seasons import divisions
from clubs.seasons import planning as seasons
from common import due
from courses.models import Competition
from golfengine import Rules
from golfengine.scoring.par import HOLES
from golfsite.demo.golfers import Golfer

ADDRESS = "demo"

_THIS_WEEK = 7
_AT_CLUB_NIGHT = 9
_WINDOW = timedelta(days=6)


class DemoClub:
    """Each event is really played in a window around now, and then dated back to its own week."""

    def __init__(self, golfers: list[Golfer], chance: random.Random) -> None:
        self.golfers, self.chance = golfers, chance
        self.start = timezone.now().replace(minute=0, second=0, microsecond=0)
        self.start -= timedelta(weeks=_THIS_WEEK, days=1)
        self.club = founding.found(
            golfers[0].player, "Demo Golf Society", settings.TIME_ZONE, ADDRESS
        )
        self.organiser = self.club.members.get()
        self.playing: dict[Member, Golfer] = {self.organiser: golfers[0]}

    def play_its_year(self) -> None:
        self._admit(self.golfers[1:-1], week=0)
        self._medal_league()
        self._championship()
        self._knockout("Captain’s cup", players=4, first_week=5)
        self._stableford_league()
        self._knockout("President’s putter", players=7, first_week=6)
        self._club_night()
        notices.post(self.organiser, "Semi-finalists: please play your matches this week.")

    def _medal_league(self) -> None:
        season = seasons.create_series(self.organiser, _terms("Medal league", net=True), 4, best=3)
        for week, event in enumerate(season.events.order_by("id")):
            if week == 2:
                self._admit(self.golfers[-1:], week)
            self._play(event, week, turnout=0.75)
        card = event.competition.cards.latest("id")
        rulings.disqualify(self.organiser, event, card.pk, "Was told the cards")
        leaver = list(self.playing)[-2]
        removal.remove(leaver, leaver)
        managing.publish(self.organiser, season, on=True)
        _date_end(season)

    def _championship(self) -> None:
        terms = _terms("Club championship")
        championship = championships.create(self.organiser, terms, 2, 7, 1, cut_size=4)
        first, second = championship.events.order_by("id")
        self._play(first, 4, turnout=0.5)
        self._play(second, 5, turnout=1)
        _date_end(championship)

    def _stableford_league(self) -> None:
        note = "Skins and better-ball teams run beside the individual result."
        terms = _terms("Stableford league", format="stableford", skins=True, note=note)
        season = seasons.create_series(self.organiser, terms, 4)
        ranked = self._best_first()
        divisions.assign(self.organiser, season, divisions.split(ranked, 2))
        teams.pick(self.organiser, season, 1, teams.balanced(ranked, 4))
        for week, event in enumerate(season.events.order_by("id"), start=_THIS_WEEK - 1):
            self._play(event, week, turnout=0.85)

    def _knockout(self, name: str, players: int, first_week: int) -> None:
        seeds = self._best_first()[:players]
        knockout = knockouts.create(self.organiser, _terms(name), seeds, 7)
        for week, event in enumerate(knockout.events.order_by("id"), start=first_week):
            self._play(event, week, turnout=1)
        _date_end(knockout)

    def _club_night(self) -> None:
        """Yesterday's, so that it has its podium, and tonight's is the visitor's to start."""
        event = running.start(self.organiser)
        Competition.objects.filter(pk=event.competition_id).update(name="Club night")
        opens = self.start + timedelta(weeks=_THIS_WEEK)
        for member in field.yet_to_play(event)[:_AT_CLUB_NIGHT]:
            self.playing[member].play(entries.start(member, event), opens)
        _set_window(event, opens, opens + running.LENGTH)
        due.settle()

    def _play(self, event: Event, week: int, turnout: float) -> None:
        now, opens = timezone.now(), self.start + timedelta(weeks=week)
        live = week == _THIS_WEEK
        if week <= _THIS_WEEK:
            _set_window(event, now, now + _WINDOW)
            for number, member in enumerate(field.yet_to_play(event)):
                # The demo account plays every week but leaves the present one for its visitor.
                if not live if member == self.organiser else self.chance.random() < turnout:
                    holes = self.chance.randint(2, 7) if live and number % 3 == 0 else HOLES
                    started = opens + timedelta(hours=self.chance.uniform(0, 20))
                    card = entries.start(member, event)
                    self.playing[member].play(card, started if holes == HOLES else now, holes)
        _set_window(event, opens, opens + _WINDOW)
        due.settle()

    def _best_first(self) -> list[Member]:
        return records.best_first(list(self.club.active_members), Rules.QUEENS)

    def _admit(self, golfers: Iterable[Golfer], week: int) -> None:
        when = self.start + timedelta(weeks=week, hours=-1)
        for golfer in golfers:
            self.playing[joining.join(self.club, golfer.player, golfer.player.name)] = golfer
        self.club.members.filter(joined__gt=when).update(joined=when)
        self.club.log.filter(at__gt=when).update(at=when)


def _terms(name: str, **more: Any) -> Terms:
    opens = timezone.now() + timedelta(days=1)
    return Terms(name, opens, opens + _WINDOW, **more)


def _set_window(event: Event, opens: datetime, closes: datetime) -> None:
    Competition.objects.filter(pk=event.competition_id).update(opens=opens, closes=closes)
    event.refresh_from_db()


def _date_end(contest: Season | Championship | Knockout) -> None:
    contest.refresh_from_db()
    if contest.ended:
        contest.ended = contest.events.aggregate(last=Max("competition__closes"))["last"]
        contest.save(update_fields=["ended"])
