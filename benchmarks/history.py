"""A long history against a short one, and the wait for a first review.

python -m benchmarks.history
"""

import os
import statistics
import tempfile
import time
import tracemalloc
from typing import Any

import django

from benchmarks import tables

SIZES = (1_000, 10_000)
PAGES = ("/history/", "/history/?rules=strict&kind=ranked", "/history/statistics")
EXPORTS = ("/api/v1/me/rounds.csv", "/api/v1/me/export.json")
REPEATS = 15


def fill(rounds: int) -> Any:
    """A player with each round on a course of its own, which is the hardest case for the joins."""
    from courses import stored_scores
    from courses.models import Competition, Course, Scorecard
    from golfengine import Round
    from players.models import Player

    player = Player.objects.create(name=f"{rounds} rounds")
    round_, log = Round.start(range(1, 10)), ""
    while not round_.finished:
        position = round_.hand.position
        move = "f" if position.over else str(position.playable[0]) if position.playable else "d"
        round_, log = round_.after(move), log + move
    courses = Course.objects.bulk_create(
        Course(deal_numbers="1 2 3 4 5 6 7 8 9", rules="strict", rating=100) for _ in range(rounds)
    )
    competitions = Competition.objects.bulk_create(
        Competition(name="Course", course=course, undo="free") for course in courses
    )
    card = {"player": player, "entrant": player.pk, "ranked": True, "log": log}
    Scorecard.objects.bulk_create(
        Scorecard(competition=each, **card, **stored_scores.tally(round_)) for each in competitions
    )
    return player


def time_page(client: Any, path: str) -> tuple[float, int]:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    times = []
    for _ in range(REPEATS):
        with CaptureQueriesContext(connection) as queries:
            started = time.perf_counter()
            status = client.get(path).status_code
            times.append(1000 * (time.perf_counter() - started))
        assert status == 200, path
    return statistics.median(times), len(queries)


def export_peak(client: Any, path: str) -> tuple[float, float]:
    """Megabytes sent, and the most that was allocated at once while sending them."""
    tracemalloc.start()
    sent = sum(map(len, client.get(path).streaming_content))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return sent / 1e6, peak / 1e6


def time_review(client: Any, card_id: int) -> tuple[float, float]:
    """Seconds until the page shows, and until every hole is filled in."""
    started = time.perf_counter()
    client.get(f"/rounds/{card_id}/review")
    shown = time.perf_counter() - started
    while not client.get(f"/api/v1/rounds/{card_id}/review").json()["ready"]:
        time.sleep(0.1)
    return shown, time.perf_counter() - started


def measure() -> None:
    import logging

    from django.test import Client

    from golfsite.hosting import startup
    from tests.support.builders import sign_in

    logging.disable(logging.INFO)
    startup.migrate()
    players = [fill(size) for size in SIZES]
    clients = [Client(headers={"Host": "localhost"}) for _ in players]
    for client, player in zip(clients, players, strict=True):
        sign_in(client, player)
    shown, complete = time_review(clients[0], players[0].cards.first().pk)
    print(f"A first review shows in {shown:.2f} s and is complete in {complete:.1f} s.\n")
    for client in clients:
        while b"data-refresh" in client.get("/history/statistics").content:
            time.sleep(0.2)

    sizes = [f"{size:,} rounds" for size in SIZES]
    tables.heading("Pages, median of 15", "page", *sizes, "queries", "target")
    for path in PAGES:
        (short, few), (long, many) = (time_page(client, path) for client in clients)
        verdict = "met" if few == many and (long <= 2 * short or long < 100) else "MISSED"
        tables.row(f"`{path}`", f"{short:.0f} ms", f"{long:.0f} ms", f"{few}, {many}", verdict)
    tables.heading("Exports: size, and peak memory while sending", "export", *sizes)
    for path in EXPORTS:
        peaks = ("{:.1f} MB in {:.1f} MB".format(*export_peak(client, path)) for client in clients)
        tables.row(f"`{path}`", *peaks)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(GOLF_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="golfsite.settings")
        django.setup()
        measure()


if __name__ == "__main__":
    main()
