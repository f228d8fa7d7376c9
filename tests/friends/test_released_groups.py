"""Release 0.2's groups show the same figures once their days are stored."""

import gzip
import json

import pytest

from tests.site.test_releases import as_then
from tests.support.server import Server
from tests.support.store_release import RELEASES

# Run beside the database, at the moment when it was written and then a day later.
READ = """
import datetime, gzip, json, logging, time_machine
from django.conf import settings
from django.core.management import call_command
from django.test import Client
logging.disable(logging.INFO)
settings.ALLOWED_HOSTS.append("testserver")
then = json.loads(gzip.decompress(open({path!r}, "rb").read()))
api = Client(headers={{"Authorization": "Bearer " + then["token"]}})
with time_machine.travel(datetime.datetime.fromisoformat(then["now"])) as clock:
    call_command(*{upgrade!r}, verbosity=0)
    today = api.get("/api/v1/courses/daily-" + then["now"][:10]).json()
    page = Client().get("/c/" + today["code"]).text
    seen = [{{path: api.get(path).json() for path in then["answers"]}}]
    link = Client().post("/g/back/" + then["link"]["secret"]).status_code
    clock.shift(datetime.timedelta(days=1))
    seen.append({{path: api.get(path).json() for path in then["answers"]}})
print(json.dumps([*seen, link, today["closes"], "Every hole can" in page]))
"""


def figures(answer):
    rows = answer["rows"] + answer.get("others", [])
    names = "position", "tied", "countback", "status", "note", "round", "scores"
    # Only a month's rows had points then.
    names += ("points", "played") if "month" in answer else ()
    return sorted(json.dumps([row["player"]["name"], *map(row.get, names)]) for row in rows)


@pytest.mark.parametrize("on_postgres", [False, True])
def test_every_day_and_month_is_as_it_was(tmp_path, request, on_postgres):
    path = RELEASES / "0.2-groups.json.gz"
    then = json.loads(gzip.decompress(path.read_bytes()))
    database = gzip.decompress((RELEASES / "0.2-groups.sqlite3.gz").read_bytes())
    (tmp_path / "golfsite.sqlite3").write_bytes(database)
    server, upgrade = Server(tmp_path), ["migrate"]
    if on_postgres:
        # A backup keeps the rows in their release's shape, and restoring it then migrates them.
        server.manage("backup", backup := str(tmp_path / "groups.backup"))
        url = request.getfixturevalue("postgres").new_database()
        server, upgrade = Server(tmp_path / "new", DATABASE_URL=url), ["restore", backup]
    script = READ.format(path=str(path), upgrade=upgrade)
    printed = server.manage("shell", "--verbosity=0", "-c", script).stdout
    now, next_day, link, closes, promised = json.loads(printed.splitlines()[-1])
    # The course that was open gets the longer window, and keeps deals that nobody chose.
    assert (closes[10:], promised) == ("T12:00:00Z", False)
    assert link == 302
    assert any(row.get("countback") for each in then["answers"].values() for row in each["rows"])
    for address, was in then["answers"].items():
        if was.get("closed") is False:
            # The day that was open is ranked by today's rule, in which level totals are level.
            assert {row["round"] for row in now[address]["rows"]} == {
                row["round"] for row in was["rows"]
            }
            continue
        for answer in (was, now[address]):
            # Among level rows 0.2 listed leavers last, so that leaving changed the order.
            answer["rows"].sort(key=lambda row: (row["position"], row["player"]["id"]))
        assert as_then(now[address], was) == was, address
        if "2026-11" not in address:
            assert figures(next_day[address]) == figures(was), address
