"""Club night: everyone arrives at the same moment from one address, with the limits on."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks import tables
from benchmarks.load.site import DATABASES, Site, database_variables, manage_in
from tests.support.arrivals import Phone
from tests.support.clubs import LiveClub
from tests.support.database import query
from tests.support.server import PASSWORD, ROOT

# Any release takes these two by the same five pages. "one-form" is the link's Join and play.
COMPARED = ("link", "slips")
WAYS = (*COMPARED, "one-form", "passwords")
ARRIVALS, SIGN_INS = 200, 60


class Rush(NamedTuple):
    people: int
    refused: int
    last_in: float
    seconds: float
    cpu_each: float


def report(databases: list[str], ways: list[str], against: Path | None, most: int) -> None:
    """`against` is another checkout, whose server then takes the same pages by link and by slip."""
    tables.heading(
        "From opening a link to the first move, with everyone arriving at once",
        *("database", "by", "people", "refused", "last in after", "last playing after"),
        "server CPU each",
        *(("the other checkout's", "ratio of CPU") if against else ()),
    )
    for database in databases:
        for way in ways:
            compared = against and way in COMPARED
            # There and back, so that a machine which is slowing down favours neither.
            order = [ROOT, against, against, ROOT] if compared else [ROOT]
            rushes = [_on_a_new_server(checkout, database, way, most) for checkout in order]
            rush = _together(rushes[0], rushes[-1])
            cells = [rush.people, rush.refused, f"{rush.last_in:.1f} s", *_costs(rush)]
            if compared:
                other = _together(*rushes[1:3])
                assert not other.refused, "The other checkout refused someone."
                cells += [", ".join(_costs(other)), f"{rush.cpu_each / other.cpu_each:.2f}"]
            elif against:
                cells += ["", ""]
            tables.row(DATABASES[database], way, *cells)


def _together(one: Rush, other: Rush) -> Rush:
    means = map(mean, zip(one[2:], other[2:], strict=True))
    return Rush(one.people, max(one.refused, other.refused), *means)


def _costs(rush: Rush) -> list[str]:
    return [f"{rush.seconds:.1f} s", f"{rush.cpu_each * 1000:.0f} ms"]


def _on_a_new_server(checkout: Path, database: str, way: str, most: int) -> Rush:
    """Three rushes in an hour would meet the limit on new players from one address."""
    with database_variables(database) as variables:
        site = Site(variables["GOLF_DATA_DIR"], GOLF_RATE_LIMITS="on", **variables)
        site.command = manage_in(checkout)
        with site:
            return _rush(site, way, most)


def _rush(site: Site, way: str, most: int) -> Rush:
    club = LiveClub(site)
    doors = _doors(site, club, way, most)
    event = club.event(walk_ins=True)

    def arrive(door: tuple[str, dict[str, str]]) -> float | None:
        phone = Phone(site, sockets)
        try:
            (phone.join_and_play if way == "one-form" else phone.tee_off)(*door, event)
        except Exception as error:
            print(f"Refused: {error!r:.150}", file=sys.stderr)
            return None
        return phone.let_in_at

    with ExitStack() as sockets, ThreadPoolExecutor(len(doors)) as pool:
        started, cpu = time.monotonic(), site.cpu_seconds()
        let_in = list(pool.map(arrive, doors))
        took, each = time.monotonic() - started, (site.cpu_seconds() - cpu) / len(doors)
    last_in = max(filter(None, let_in), default=started) - started
    return Rush(len(doors), let_in.count(None), last_in, took, each)


def _doors(site: Site, club: LiveClub, way: str, most: int) -> list[tuple[str, dict[str, str]]]:
    """For each person, the page that they open and what they type there."""
    names = [f"Golfer {number} of {number * 7919}" for number in range(most)]
    if way in ("link", "one-form"):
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
