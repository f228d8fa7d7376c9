"""Fills a database in bulk. Runs inside `manage.py shell`, with the server's own variables."""

import json
import sys
from random import Random

from django.db import connection, transaction

from benchmarks.load.lines import DEALS, RULES, whole_round
from common.codes import digest, new_secret
from courses import competitions, stored_scores
from courses.models import Competition, Scorecard, Status
from golfengine import Round
from players.models import Player, Token


def seed_from_stdin() -> None:
    """Reads a list of logs for each course to make, and prints what `_course` returns for each."""
    with transaction.atomic():
        json.dump([_course(logs) for logs in json.load(sys.stdin)], sys.stdout)


def _course(logs: list[str]) -> tuple[str, list[tuple[str, int]]]:
    """Its code, and a player's token and round for each log."""
    course = competitions.lay_out(DEALS, RULES)
    competition = competitions.create(course, name="Benchmark", undo="free")
    players = Player.objects.bulk_create(Player(name=f"Player {n}") for n in range(len(logs)))
    secrets = [new_secret() for _ in players]
    Token.objects.bulk_create(
        Token(player=player, name="bench", digest=digest(secret))
        for player, secret in zip(players, secrets, strict=True)
    )
    made = Scorecard.objects.bulk_create(
        Scorecard(
            competition=competition,
            player=player,
            entrant=player.pk,
            name=player.name,
            name_key=player.name,
            ranked=True,
            log=log,
            **stored_scores.tally(Round.start(DEALS, RULES).after(log)),
        )
        for player, log in zip(players, logs, strict=True)
    )
    return competition.code, list(zip(secrets, (card.pk for card in made), strict=True))


def crowded_board(size: int, random: Random) -> Competition:
    """Nine cards in ten are finished. The scores are made up, and the logs only give rows bulk."""
    competition = competitions.create(competitions.lay_out(DEALS, RULES), name="Big", undo="free")

    def card(entrant: int) -> Scorecard:
        finished = random.random() < 0.9
        scores = [round(random.gauss(5, 5)) for _ in range(9 if finished else random.randrange(9))]
        return Scorecard(
            competition=competition,
            entrant=entrant,
            name=f"Player {entrant}",
            name_key=f"player{entrant}",
            ranked=True,
            status=Status.FINISHED if finished else Status.PLAYING,
            log=whole_round(0),
            hole_scores=" ".join(map(str, scores)),
            total=sum(scores),
            sort_key=stored_scores.sort_key(scores),
        )

    Scorecard.objects.bulk_create(map(card, range(size)), batch_size=2000)
    if connection.vendor == "postgresql":
        # As autovacuum would have, by the time that so many had played.
        connection.cursor().execute("VACUUM ANALYZE courses_scorecard")
    return competition
