"""Plays real rounds over real sockets on servers started here, and prints Markdown. Linux only."""

import argparse
import resource
from itertools import product
from pathlib import Path

from benchmarks.load import rooms, rush, speed, steady
from benchmarks.load.site import DATABASES, SERVERS

PARTS = ("speed", "steady", "limit", "rooms", "rush")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--part", nargs="+", choices=[*PARTS, "soak"], default=PARTS)
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=list(DATABASES))
    parser.add_argument("--server", nargs="+", choices=SERVERS, default=SERVERS[:1])
    parser.add_argument("--seconds", type=float, default=15, help="of each load (15)")
    parser.add_argument("--players", type=int, default=1000, help="or each step of limit (1000)")
    parser.add_argument("--minutes", type=int, default=10, help="of the soak (10)")
    parser.add_argument("--way", nargs="+", choices=rush.WAYS, default=rush.WAYS, help="in rush")
    parser.add_argument("--against", type=Path, help="another checkout, for speed and rush")
    parser.add_argument("--arrivals", type=int, default=rush.ARRIVALS, help="in rush (200)")
    options = parser.parse_args()

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    setups = [(database, server) for server, database in product(options.server, options.database)]
    if "speed" in options.part:
        speed.report(setups, options.seconds, options.against)
    if "steady" in options.part:
        steady.report(setups, options.players, options.seconds)
    if "limit" in options.part:
        steady.find_the_limit(setups, options.players, options.seconds)
    if "rooms" in options.part:
        rooms.report(setups, options.players, options.seconds)
    if "rush" in options.part:
        rush.report(options.database, options.way, options.against, options.arrivals)
    if "soak" in options.part:
        steady.soak(setups, options.players, options.minutes)


if __name__ == "__main__":
    main()
