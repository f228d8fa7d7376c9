"""Logs say what happened, and keep secrets."""

import logging
import re
import sys

import pytest
from django.db import OperationalError, connection
from django.test import Client

from common.codes import new_code, new_secret
from golfsite.hosting.logs import DiscreetFormatter, OneLineAMinute
from tests.support.database import query
from tests.support.server import PASSWORD


def failure(text, created=0.0):
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.makeLogRecord({"msg": "It failed", "exc_info": sys.exc_info()})
    record.created = created
    return record


def test_requests_are_logged_by_route_without_their_secrets(server):
    ann, secret = server.player(account=True), new_secret()
    code = re.search(r"daily-[\d-]+", server.http.get("/").text)[0]
    with ann.table(card := ann.start(code)) as table:
        table.play("df1")
        table.send(ann.token)
    for path in (f"/device/{secret}", f"/nowhere/{secret}", f"/signin?token={secret}"):
        server.http.get(path)
    ((deals,),) = query(
        server,
        "SELECT deal_numbers FROM courses_course WHERE id = (SELECT course_id FROM "
        "courses_competition WHERE id = (SELECT competition_id FROM courses_scorecard "
        f"WHERE id = {card}))",
    )
    assert "POST /api/v1/players 201" in server.log
    assert "GET /device/<code:secret> 404" in server.log
    assert [s for s in (ann.token, secret, PASSWORD, *deals.split()) if s in server.log] == []


@pytest.mark.parametrize(
    "secret",
    ["k7" * 12, "K7" + "k7" * 11, "K7" * 12, "s3" * 16, "73185629403817265940", "k7" * 6],
    ids=["token", "capitalised", "upper case", "session key", "sealed deal", "code"],
)
def test_a_secret_inside_a_traceback_is_hidden(secret):
    line = DiscreetFormatter().format(failure(f"Failing row contains (12, /join/{secret}, 45)"))
    assert line.endswith("ValueError: Failing row contains (12, /join/[hidden], 45)")


def test_a_page_that_fails_or_is_forged_is_logged_by_its_route(db, caplog):
    def down(*_):
        raise OperationalError("the database is down")

    caplog.handler.setFormatter(DiscreetFormatter())
    code = new_code()
    assert Client(enforce_csrf_checks=True).post(f"/g/{code}").status_code == 403
    with connection.execute_wrapper(down):
        assert Client().get(f"/g/{code}").status_code == 503
    assert re.search(r"Forbidden .*: /g/<code:\w+>", caplog.text)
    assert re.search(r"Service Unavailable: /g/<code:\w+>", caplog.text)
    assert code not in caplog.text


def test_a_library_that_repeats_itself_gets_one_line_a_minute():
    brief = OneLineAMinute()
    shown = [record for s in range(100) if brief.filter(record := failure("down", created=s))]
    assert [record.created for record in shown] == [0, 60]
    assert DiscreetFormatter().format(shown[0]).endswith("It failed: ValueError('down')")
