"""The rules of the whole site, with what they name built in a real server's database."""

import json
from types import SimpleNamespace

from django.conf import settings
from django.db import transaction

from analysis import findings
from tests.site.rules import AREAS, area
from tests.support import shortcuts
from tests.support.clubs import in_shell
from tests.support.world import World


def live_rules(server):
    """Each also has the `logins` of its world's roles."""
    printed = in_shell(server, f"import {__name__}; {__name__}.print_rules()")
    return [SimpleNamespace(**rule) for rule in json.loads(printed)]


def print_rules():
    settings.RATE_LIMITS, rules = False, []
    findings._enqueue = lambda *_, **__: None
    shortcuts.deal_the_same_nine()
    with transaction.atomic():
        for name in AREAS:
            world = World()
            rules += [vars(rule) | {"logins": world.logins} for rule in area(name).rules(world)]
    print(json.dumps([rule | {"post": None} for rule in rules], default=sorted))
