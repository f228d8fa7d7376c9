"""Club night: everyone arrives at the same moment from one address, with the limits on."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks import tables
from benchmarks.load.site import DATABASES, Site, database_variables
from tests.support.arrivals import Phone
from tests.support.clubs import LiveClub
from tests.support.database import query
from tests.support.server import PASSWORD

WAYS = ("link", "slips", "passwords")
ARRIVALS, SIGN_INS = 200, 60


def report(databases: list[str], ways: list[str], checkout: Path, at_once: int) -> None:
    tables.heading(
        f"From opening a link to the first move, up to {at_once} people at once",
        *("database", "by", "people", "refused", "last playing after", "server CPU each"),
    )
    for database in databases:
        with database_variables(database) as variables:
            site = Site(variables["GOLF_DATA_DIR"], GOLF_RATE_LIMITS="on", **variables)
            site.command = (sys.executable, str(checkout / "manage.py"))
            with site:
                for way in ways:
                    tables.row(DATABASES[database], way, *_rush(site, way, at_once))


def _rush(site: Site, way: str, at_once: int) -> list[object]:
    club = LiveClub(site)
    doors = _doors(site, club, way)
    event = club.event(walk_ins=True)

    def arrive(door: tuple[str, dict[str, str]]) -> bool:
        try:
            Phone(site, sockets).tee_off(*door, event)
        except Exception as error:
            print(f"Refused: {error!r:.150}", file=sys.stderr)
            return False
        return True

    with ExitStack() as sockets, ThreadPoolExecutor(at_once) as pool:
        started, cpu = time.monotonic(), site.cpu_seconds()
        playing = list(pool.map(arrive, doors))
        took, each = time.monotonic() - started, (site.cpu_seconds() - cpu) / len(doors)
    return [len(doors), playing.count(False), f"{took:.1f} s", f"{each * 1000:.0f} ms"]


def _doors(site: Site, club: LiveClub, way: str) -> list[tuple[str, dict[str, str]]]:
    """For each person, the page that they open and what they type there."""
    names = [f"Golfer {number} of {number * 7919}" for number in range(ARRIVALS)]
    if way == "link":
        return [(f"/join/{club.invite}", {"name": name}) for name in names]
    if way == "slips":
        site.shell(
            "from clubs.members import joining; from clubs.models import Member;"
            f"joining.add_roster(Member.objects.get(club__code={club.code!r}), {names!r})"
        )
        links = query(site, "SELECT link FROM clubs_member WHERE link IS NOT NULL")
        return [(f"/member/{link}", {}) for (link,) in links]
    with ThreadPoolExecutor(2) as pool:
        members = pool.map(lambda name: club.member(name, account=True), names[:SIGN_INS])
    page = f"/signin?next=/clubs/{club.code}/"
    return [(page, {"username": member.username, "password": PASSWORD}) for member in members]
