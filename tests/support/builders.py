"""Players, rounds and clubs made in the test's own database, through the services."""

import csv
import io
import itertools
import json
from dataclasses import replace
from datetime import timedelta

from django.apps import apps
from django.test import Client
from django.utils import timezone

from clubs.boards import tabs
from clubs.club import founding
from clubs.events import entries, planning
from clubs.events.terms import Terms
from clubs.members import joining
from common.codes import digest, new_secret
from courses import cards, competitions, stored_scores
from courses.board import Board
from courses.board_json import as_json
from courses.models import Scorecard
from players import accounts, tokens
from tests.support.server import PASSWORD

ADDRESS = "127.0.0.1"
LEFTMOST = [18, 7, 12, 5, 11, 14, 23, 18, 18]  # deals 1-9, strict

_numbers = itertools.count(1)


def guest(name="Ann"):
    return accounts.create_guest(name, ADDRESS)


def account(name="Ann", username=None):
    return accounts.create_account(name, username or f"user{next(_numbers)}", PASSWORD, ADDRESS)


def signed_in(player):
    return sign_in(Client(), player)


def sign_in(client, player):
    name, secret = login_cookie(player)
    client.cookies[name] = secret
    return client


def login_cookie(player):
    secret = new_secret()
    player.devices.create(digest=digest(secret), browser="?", system="?")
    return f"par45-{digest(secret)[:8]}-login", secret


def api(player):
    """A client that sends the player's token, and JSON bodies."""
    return JsonClient(headers={"Authorization": f"Bearer {tokens.issue(player, 'test')}"})


class JsonClient(Client):
    def get(self, path, **options):
        return super().get(f"/api/v1{path}", **options)

    def post(self, path, **body):
        return super().post(f"/api/v1{path}", body, content_type="application/json")


def everything_stored():
    return str([list(model.objects.values()) for model in apps.get_models()])


def text(response):
    return response.getvalue().decode()


def streamed_json(response):
    return json.loads(text(response))


def csv_table(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def course(deals="1-9", name="Old Course", creator=None, **terms):
    return competitions.share_course(name, deals, creator=creator, address=ADDRESS, **terms)


def play(card, holes=9, confirm_last=True):
    """Really play on, always taking the leftmost card that fits."""
    card.refresh_from_db()
    round_, log = card.replay(), card.log
    for hole in range(holes):
        while not (position := round_.hand.position).over:
            move = str(position.playable[0]) if position.playable else "d"
            round_, log = round_.after(move), log + move
        if confirm_last or hole < holes - 1:
            round_, log = round_.after("f"), log + "f"
    return _store(card, round_, log=log)


def score(card, scores):
    """Write chosen scores on a card, for tests of ranking. Its log does not bear them out."""
    return _store(card, replace(card.replay(), scores=tuple(scores)))


def card_of(competition, name, scores):
    return score(cards.start(competition, guest(name)), scores)


def totalling(total):
    return [total - 40, *[5] * 8]


def _store(card, round_, **more):
    Scorecard.objects.filter(pk=card.pk).update(**stored_scores.tally(round_), **more)
    card.refresh_from_db()
    return card


def club(name="Heath", zone="Europe/London"):
    """Returns its organiser."""
    return founding.found(account("Olive"), name, zone, ADDRESS).members.get()


def member(organiser, name, player=None):
    return joining.join(organiser.club, player or guest(name), name)


def terms(hours=2, **given):
    now = timezone.now()
    return Terms(**{"name": "Medal", "opens": now, "closes": now + timedelta(hours=hours), **given})


def event(organiser, **given):
    return planning.create(organiser, terms(**given))


def enter(member, event, scores):
    return score(entries.start(member, event), scores)


def event_board(event):
    """As the API gives it."""
    return as_json(tabs.leaderboard(event))


def summary(board):
    """A board, or its JSON, as [(position or status, name)]."""
    board = as_json(board) if isinstance(board, Board) else board
    rows = [
        (f"{'T' * row['tied']}{row['position']}", row["player"]["name"]) for row in board["rows"]
    ]
    return rows + [(entry["status"], entry["player"]["name"]) for entry in board["others"]]
