"""What a large club's pages cost: python -m benchmarks.clubs"""

import logging
import os
import random
import tempfile
import time
from collections.abc import Iterator
from datetime import timedelta
from statistics import median
from typing import Any

import django
from django.core.management import call_command

from benchmarks import tables

SIZES = ((200, 40), (40, 200))
READS = 9


def report() -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from tests.support.builders import signed_in

    tables.heading(f"A club's pages (median of {READS})", "club", "page", "CPU", "queries")
    for members, events in SIZES:
        for organiser, name, url in _pages(members, events):
            client, times = signed_in(organiser.player), []
            for _ in range(READS + 1):
                started = time.process_time()
                assert client.get(url, headers={"Accept-Encoding": "gzip"}).status_code == 200
                times.append(time.process_time() - started)
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            size = f"{members} members, {events} events"
            tables.row(size, name, f"{1000 * median(times[1:]):.0f} ms", str(len(queries)))


def _pages(members: int, events: int) -> Iterator[tuple[Any, str, str]]:
    from django.utils import timezone

    from clubs.events import teams
    from clubs.knockouts import planning as knockouts
    from clubs.seasons import planning as seasons
    from common import due
    from courses.models import Competition
    from tests.support import builders as make

    olive, chance = make.club(), random.Random(members)
    field = [olive, *(make.member(olive, f"Member {number}") for number in range(members - 1))]
    olive.club.members.update(joined=timezone.now() - timedelta(weeks=events + 1))
    season = seasons.create(olive, "League", best=events // 2)
    teams.pick(olive, season, 2, teams.balanced(field, 4))
    for week in range(events):
        event = make.event(olive, season=season, net=True)
        _fill(event, field, chance)
        closes = timezone.now() - timedelta(weeks=events - week)
        window = {"opens": closes - timedelta(days=1), "closes": closes}
        Competition.objects.filter(event=event).update(**window)
    due.settle()
    yield olive, "season", season.get_absolute_url()
    for page in ("honours", "handicaps"):
        yield olive, page, olive.club.get_absolute_url() + page
    yield olive, "home", olive.club.get_absolute_url()
    if members >= 128:
        event = make.event(olive, season=season, net=True, skins=True)
        _fill(event, field, chance)
        for board in ("net", "teams", "skins"):
            yield olive, f"open event, {board}", f"{event.get_absolute_url()}?board={board}"
        knockout = knockouts.create(olive, make.terms(net=True), field[:128], 7)
        _fill(knockout.events.earliest("id"), field[:128], chance)
        yield olive, "bracket of 128", knockout.get_absolute_url()


def _fill(event: Any, field: list[Any], chance: random.Random) -> None:
    """Everyone finishes, on made-up scores."""
    from clubs.models import Entry, Seed
    from courses.models import Scorecard

    cards = Scorecard.objects.bulk_create(
        Scorecard(
            competition=event.competition,
            player=member.player,
            entrant=member.player_id,
            name=member.name,
            ranked=True,
            status="F",
            hole_scores=" ".join(map(str, scores)),
            total=sum(scores),
            sort_key=0,
        )
        for member in field
        for scores in [[chance.randint(-2, 16) for _ in range(9)]]
    )
    teams = dict(event.teams.values_list("players", "pk"))
    seeds = dict(Seed.objects.filter(knockout=event.knockout).values_list("member", "pk"))
    Entry.objects.bulk_create(
        Entry(
            event=event,
            member=member,
            counts_for=member,
            card=card,
            handicap=chance.randint(0, 30),
            team_id=teams.get(member.pk),
            seed_id=seeds.get(member.pk),
        )
        for member, card in zip(field, cards, strict=True)
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GOLF_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="golfsite.settings")
        os.environ.update(DATABASE_URL="", GOLF_URL="http://testserver", GOLF_RATE_LIMITS="off")
        django.setup()
        call_command("migrate", verbosity=0)
        logging.disable(logging.INFO)
        report()
