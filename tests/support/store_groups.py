"""Writes 0.2-groups.*: some months of two groups, and what release 0.2's API showed of them.

It uses that release's own modules, so run it from a checkout of 0.2, with its Python:

    PYTHONPATH=. python path/to/store_groups.py FOLDER
"""

import gzip
import json
import os
import random
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import time_machine

DAYS = 72


def play_the_months(clock):
    from courses import cards, competitions
    from friends.groups import membership, new_phones
    from history import identity
    from tests.support import builders as make

    competitions.pick_deals = lambda *_, **__: range(1, 10)
    names = "Mum Dad Gran Granny Sam sam Leaver Removed Doomed Guest Idle Visitor Late Grandad"
    p = {name: make.guest(name) for name in names.split()}
    p |= {name: make.account(name) for name in ("Account", "Outsider")}
    home, work = (membership.create(p["Mum"], name) for name in ("The Lees", "Work"))
    for name in sorted(p.keys() - {"Mum", "Outsider", "Visitor", "Late"}):
        membership.join(home, p[name])
    for name in ("Dad", "Sam", "Doomed"):
        membership.join(work, p[name])

    def place(name):
        return membership.in_group(p[name], home.code)

    def new_phone(name, player=None):
        secret = new_phones.issue_link(place("Mum"), place(name))
        p[f"old {name} {len(p)}"], p[name] = p[name], player or make.guest(name)
        new_phones.claim(secret, p[name])

    happenings = {
        5: lambda: membership.leave(place("Leaver")),
        9: lambda: new_phone("Dad"),
        14: lambda: (membership.join(home, p["Visitor"]), membership.leave(place("Visitor"))),
        17: lambda: membership.remove(place("Mum"), place("Removed")),
        24: lambda: identity.merge(p.pop("Guest"), p["Account"]),
        30: lambda: new_phone("Gran", p.pop("Granny")),
        38: lambda: identity.delete(p.pop("Doomed")),
        44: lambda: identity.merge(p.pop("sam"), p["Outsider"]),
        50: lambda: membership.join(home, p["Leaver"]),
        60: lambda: membership.join(home, p["Late"]),
        DAYS: lambda: (new_phone("Dad"), membership.leave(place("Sam"))),
    }
    chance = random.Random(45)
    for day in range(DAYS + 1):
        clock.shift(timedelta(days=1))
        if day % 3 and day not in happenings and day < DAYS - 1:
            if day % 2:
                competitions.today()
            continue
        for name, player in p.items():
            if name == "Idle" or (chance.random() < 0.3 and (name, day) != ("Dad", DAYS)):
                continue
            card = cards.start(competitions.today(), player)
            scores = chance.sample([chance.choice([3, 6, 9, 12]), 4, *[5] * 7], 9)
            if name == "Mum" and day >= DAYS - 1:
                make.play(card, confirm_last=False)
            else:
                make.score(card, scores[: 4 if name != "Dad" and chance.random() < 0.1 else 9])
        happenings.get(day, int)()
    link = {"secret": new_phones.issue_link(place("Mum"), place("Grandad")), "name": "Grandad"}
    return p["Mum"], [home, work], link


def main(folder):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.utils import timezone

    from courses.models import Competition
    from players import tokens

    settings.RATE_LIMITS, settings.ALLOWED_HOSTS = False, ["testserver"]
    call_command("migrate", verbosity=0)
    with time_machine.travel(datetime(2026, 8, 20, 12, tzinfo=UTC)) as clock:
        mum, groups, link = play_the_months(clock)
        token = tokens.issue(mum, "test")
        # Before anything is read, so that yesterday is still to be settled.
        connection.cursor().execute("VACUUM INTO %s", [str(copy := settings.DATA_DIR / "copy")])
        days = [code[-10:] for code in Competition.objects.values_list("code", flat=True)]
        ends = [f"daily?date={day}" for day in days]
        ends += [f"table?month=2026-{month:02}" for month in range(7, 12)]
        client = Client(headers={"Authorization": f"Bearer {token}"})
        paths = [f"/api/v1/groups/{group.code}/{end}" for group in groups for end in ends]
        answers = {path: client.get(path).json() for path in paths}
        shown = {"now": timezone.now().isoformat(), "token": token, "link": link}
    Path(folder, "0.2-groups.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
    text = json.dumps(shown | {"answers": answers})
    Path(folder, "0.2-groups.json.gz").write_bytes(gzip.compress(text.encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
