"""What telling a club costs, and what push does to moves: python -m benchmarks.messages

Pushes go only to the tests' mock service, on loopback.
"""

import logging
import os
import tempfile
import time
from datetime import UTC, datetime, timedelta
from statistics import median, quantiles

import django
from django.core.management import call_command

from benchmarks import tables

OPENINGS = 5
SUBSCRIBERS = 100
SECONDS = 20


def openings() -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from inbox.models import Message
    from tests.support import builders as make

    title = f"Making an event (median of {OPENINGS})"
    tables.heading(title, "members", "opens", "messages", "CPU", "queries")
    for size in (10, 1000):
        olive = make.club()
        for number in range(size - 1):
            olive.club.members.create(player=make.guest(), name="Member", name_key=number)
        for when, hours in (("later", 1), ("now", 0)):
            times = []
            for _ in range(OPENINGS):
                opens = datetime.now(UTC) + timedelta(hours=hours)
                with CaptureQueriesContext(connection) as queries:
                    started = time.process_time()
                    event = make.event(olive, opens=opens, deals="1-9", sealed=False)
                    times.append(time.process_time() - started)
            sent = Message.objects.filter(to_play=event.competition_id).count()
            tables.row(size, when, sent, f"{1000 * median(times):.0f} ms", len(queries))


def moves() -> None:
    from tests.support import push
    from tests.support.clubs import LiveClub
    from tests.support.server import Server

    title = f"One player's moves for {SECONDS} s, with {SUBSCRIBERS} subscribers"
    tables.heading(title, "push service", "requests to it", "moves", "p50", "p99")
    noon = {"GOLF_TIME_ZONE": f"Etc/GMT{datetime.now(UTC).hour - 12:+}"}
    with (
        tempfile.TemporaryDirectory() as folder,
        push.Service() as service,
        Server(folder, **service.variables, **noon) as server,
    ):
        club, player = LiveClub(server), server.player()
        for number in range(SUBSCRIBERS):
            club.member(f"Member {number}").post("/me/push", **service.browser().subscription)
        for state in ("nothing to send", "answering", "silent"):
            with player.table(player.start(player.course(undo="free"))) as table:
                table.play("d")
                if state == "silent":
                    service.answering.clear()
                if state != "nothing to send":
                    club.event()
                before = sum(each.requests for each in service.browsers.values())
                times, end = [], time.monotonic() + SECONDS
                while time.monotonic() < end:
                    started = time.perf_counter()
                    answer = table.play("ur"[len(times) % 2])
                    times.append(1000 * (time.perf_counter() - started))
                    assert answer["type"] == "state", answer
                    time.sleep(0.02)
                asked = sum(each.requests for each in service.browsers.values()) - before
                figures = (median(times), quantiles(times, n=100)[-1])
                tables.row(state, asked, len(times), *(f"{each:.1f} ms" for each in figures))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(GOLF_DATA_DIR=data, DJANGO_SETTINGS_MODULE="golfsite.settings")
        os.environ.update(DATABASE_URL="", GOLF_URL="http://testserver", GOLF_RATE_LIMITS="off")
        django.setup()
        call_command("migrate", verbosity=0)
        logging.disable(logging.INFO)
        openings()
        moves()
