"""Groups and their daily rounds, made through the services."""

from datetime import timedelta

from courses import cards, competitions
from friends.groups import closing, membership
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


def go_three(player, total):
    card = make.score(cards.start(competitions.today(), player), [total - 2, 1, 1])
    closing.follow_player(player.pk)
    return card


def day(group, viewer, query=""):
    return make.api(viewer).get(f"/groups/{group.code}/daily{query}").json()


def table(group, viewer, query="", of="table"):
    rows = make.api(viewer).get(f"/groups/{group.code}/{of}{query}").json()["rows"]
    return [(row["position"], row["player"]["name"], row["points"], row["played"]) for row in rows]


def week(group, viewer, query=""):
    return table(group, viewer, query, of="week")
