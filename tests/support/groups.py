"""Groups and their daily rounds, made through the services."""

from datetime import timedelta

from courses import cards, competitions
from friends.groups import membership
from tests.support import builders as make
from tests.support.builders import totalling

DAY = timedelta(days=1)


def family(*names, **terms):
    players = [make.guest(name) for name in names]
    group = membership.create(players[0], "The Lees", **terms)
    for player in players[1:]:
        membership.join(group, player)
    return group, *players


def place(group, player):
    return membership.in_group(player, group.code)


def go_round(player, total):
    return make.score(cards.start(competitions.today(), player), totalling(total))


def table(group, viewer, query=""):
    rows = make.api(viewer).get(f"/groups/{group.code}/table{query}").json()["rows"]
    return [(row["position"], row["player"]["name"], row["points"], row["played"]) for row in rows]
