"""What is due is settled before anything is read, by whoever comes first."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clubs import settling
from clubs.models import Event
from common import due
from courses import closing
from courses.models import Scorecard, Status
from tests.support import builders as make

pytestmark = pytest.mark.django_db


def test_any_request_settles_everything_that_has_closed(clock, client):
    olive = make.club()
    make.enter(olive, make.event(olive), [5])
    clock.shift(timedelta(days=30))
    client.get("/about")
    assert Scorecard.objects.get().status == Status.NO_RETURN
    assert Event.objects.get().result_stored


def test_with_nothing_due_it_is_one_query_on_an_index(clock):
    make.event(make.club())
    with CaptureQueriesContext(connection) as queries:
        due.settle()
    assert len(queries) == 1
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {closing.DUE}", [timezone.now()])
        assert " due " in str(cursor.fetchall())


def test_a_close_that_fails_holds_up_no_other_and_is_tried_again(clock, monkeypatch, caplog):
    first, second = make.event(make.club()), make.event(make.club())
    clock.shift(timedelta(days=30))
    settle = settling.settle
    with monkeypatch.context() as patch:
        patch.setattr(settling, "settle", lambda event: 1 / 0 if event == first else settle(event))
        due.settle()
    assert list(Event.objects.filter(result_stored=True)) == [second]
    assert "could not be closed" in caplog.text
    due.settle()
    assert Event.objects.filter(result_stored=True).count() == 2
