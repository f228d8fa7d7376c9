"""Fills a database in bulk. Runs inside `manage.py shell`, with the server's own variables."""

import json
import sys

from django.db import transaction

from benchmarks.load.lines import DEALS, RULES
from common.codes import digest, new_secret
from courses import competitions, stored_scores
from courses.models import Scorecard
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
