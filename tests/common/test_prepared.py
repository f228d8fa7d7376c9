"""A prepared query answers as the ORM would."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from common.prepared import Prepared, query_time
from courses.cards import start
from courses.models import Scorecard
from players.models import Player
from tests.support import builders as make

pytestmark = pytest.mark.django_db


def fields(model):
    return {field.attname: getattr(model, field.attname) for field in model._meta.concrete_fields}


def test_it_is_built_once_and_gives_whole_models(django_assert_num_queries):
    built = []

    def cards(player, ranked_or_not):
        built.append(player)
        mine = Scorecard.objects.filter(player=player, ranked__in=ranked_or_not)
        return mine.select_related("competition__course", "competition__rematch")

    prepared, course = Prepared(cards), make.course()
    players = [make.guest() for _ in range(4)]
    for player in players:
        start(course, player)
    wanted = [cards(player.pk, [True, False]).get() for player in players]
    prepared(0, [True, False])
    built.clear()
    with django_assert_num_queries(4):
        for card in wanted:
            (found,) = prepared(card.player_id, [True, False])
            assert fields(found) == fields(card)
            assert fields(found.competition.course) == fields(card.competition.course)
            assert found.competition.rematch is None
    assert not built
    assert prepared(players[0].pk, [False]) == prepared(players[0].pk, []) == []
    assert prepared.first(10**30, [True]) is None


def test_values_come_converted_and_text_stays_text():
    name = "50% o'clock %s"
    player = Player.objects.create(name=name)

    def named(name, since):
        return Player.objects.filter(name=name, joined__gte=since).order_by("joined")

    pairs = Prepared(lambda *which: named(*which).values_list("joined", "is_active"))
    ids = Prepared(lambda *which: named(*which).values_list("pk", flat=True))
    assert pairs(name, player.joined) == [(player.joined, True)]
    assert ids(name, player.joined) == [player.pk]
    assert ids(name, player.joined + timedelta(microseconds=1)) == []


def test_a_list_may_have_any_length():
    players = [make.guest() for _ in range(6)]
    among = Prepared(lambda ids: Player.objects.filter(pk__in=ids).order_by("pk"))
    for count in range(7):
        assert among([player.pk for player in players[:count]]) == players[:count]


def test_the_clock_is_read_at_each_call(clock):
    player, hour = make.account(), timedelta(hours=1)
    newcomers = Prepared(lambda: Player.objects.filter(joined__gt=query_time(ago=hour)))
    assert newcomers() == [player]
    clock.shift(2 * hour)
    assert newcomers() == []


def test_a_query_that_would_keep_the_time_is_refused():
    with pytest.raises(TypeError, match="query_time"):
        Prepared(lambda: Player.objects.filter(joined__gt=timezone.now()))()


def test_postgresql_plans_it_once_and_other_queries_as_before():
    named = Prepared(lambda name: Player.objects.filter(name=name).values_list("pk", flat=True))
    players = [make.guest(name) for name in ("Ann", "O'Neil", "100%", "%s", "$1")]
    assert [named(each.name) for each in players] == [[each.pk] for each in players]
    # More values than PostgreSQL lets a prepared statement have.
    many = 70_000 if connection.vendor == "postgresql" else 30_000
    assert Player.objects.filter(pk__in=range(players[0].pk, players[0].pk + many)).count() == 5
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            assert any('"players_player"."name" = ($1)' in sql for (sql,) in cursor.fetchall())
