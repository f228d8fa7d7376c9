"""Every page and API call in the rules, in a world with a past, as someone it works for.

The rules name small things of their own. So each is also tried on the past's largest of that kind,
and there a form is followed to the page that it leads to, which is when a close is worked out.
"""

import re
import time
from contextlib import contextmanager
from copy import copy, deepcopy
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db import transaction

from players.models import Player
from tests.site.rules import AREAS, area
from tests.support.attempts import filled_in, noting, send
from tests.support.past import Past
from tests.support.routes import fill
from tests.support.world import MEMBERS, ROLES, World, is_among

# Whoever has the longest past is asked first.
_ROLES = ["owner", "organiser", *sorted(ROLES - {"owner", "organiser"})]


@dataclass
class Visit:
    """`name` is the same at every size."""

    name: str
    world: World
    rule: object
    role: str
    verb: str
    data: dict | str | None
    follows_redirects: bool
    # Of the time that it was found to work.
    statements: list | None = None
    seconds: float = 0
    download: bool = False

    @contextmanager
    def made(self):
        """The answer, and what was noted. Then it is undone."""
        with transaction.atomic():
            with noting() as noted:
                asked = self.world, self.rule, self.role, self.verb, self.data
                yield send(*asked, self.follows_redirects), noted
            transaction.set_rollback(True)


def world_of(size):
    world = World()
    # It may be loaded by another process, which numbers its usernames from 1 again.
    for role in ("organiser", "member", "owner", "removed", "friend", "outsider"):
        getattr(world, role).username = role
        Player.objects.filter(pk=getattr(world, role).pk).update(username=role)
    world.past = Past(world, size)
    return world


def visits(world, wanted="", timer=time.process_time):
    """`wanted` is a pattern for their names."""
    for name in AREAS:
        with transaction.atomic():
            own = deepcopy(world)
            for number, rule in enumerate(rules := area(name).rules(own)):
                again = "'" * sum(each.route == rule.route for each in rules[:number])
                if rule.method != "WS":
                    yield from _visits_to(own, rule, again, wanted, timer)
            transaction.set_rollback(True)


def _visits_to(world, rule, again, wanted, timer):
    route = rule.route.rpartition(" ")[2]
    for label, changed in [("", rule), *_larger(world, rule)]:
        name = f"{route}{again} {label}".strip()
        if re.search(wanted, name):
            roles = _roles(changed)[: 2 if label else None]
            found = list(_working(name, world, changed, roles, bool(label), timer))
            if not label:
                assert found, f"{name} worked for nobody"
                posted = any(visit.verb != "GET" for visit in found)
                assert posted or rule.post is None, f"{name} took no POST"
            yield from found


def _roles(rule):
    first = ["organiser"] if rule.who >= MEMBERS and "friend" not in rule.who else []
    return [role for role in dict.fromkeys(first + _ROLES) if is_among(role, rule.who)]


def _working(name, world, rule, roles, follow, timer):
    left = [rule.method] if rule.method else ["GET", "POST"][: 1 + (rule.post is not None)]
    for role in roles:
        page = ""
        for verb in dict.fromkeys(["GET"] * bool(left and not rule.method) + left):
            data = None if verb == "GET" else filled_in(rule, page)[0]
            data = urlencode(data, doseq=True) if data and not rule.method else data
            visit = Visit(f"{verb} {name}", world, rule, role, verb, data, follow)
            began = timer()
            with visit.made() as (response, noted):
                page = response.getvalue().decode(errors="replace")
                visit.statements, visit.seconds = noted.statements, timer() - began
            visit.download = response.streaming or "Content-Disposition" in response
            assert response.status_code < 500, visit.name
            stored = verb == "GET" or noted.written or not rule.stores
            if verb in left and response.status_code < 400 and stored and not noted.form_errors:
                left.remove(verb)
                yield visit
            elif verb in left and response.status_code == 405:
                left.remove(verb)


def _larger(world, rule):
    for where, label, changes in _largest(world):
        if re.search(where, rule.route):
            changed, values = copy(rule), rule.values | changes
            changed.path = fill(rule.route.rpartition(" ")[2], values) + values.get("query", "")
            changed.who = changes.get("who", rule.who)
            if "post" in changes:
                changed.post = (rule.post or {}) | changes["post"]
            yield label, changed


def _largest(world):
    """Which routes, a label, and their values, with any `query`, `who`, or more to `post`."""
    past, size = world.past, world.past.size
    one, another = past.members[-2:]
    for label, event in (("open", past.live), ("closed", past.closed)):
        card = event.entries.get(member=one).card_id
        yield "/events/[<{]|/tablet/boards/", label, {"code": event.code, "card_id": card}
        for board in ("gross", "teams", "skins"):
            shown = {"code": event.code, "query": f"?board={board}"}
            yield "^/events/<code:code>/$", f"{label}, {board}", shown
    yield "^/results/", "closed", {"secret": past.closed.public}
    for label, season in (("running", past.season), ("ended", past.ended)):
        yield "/seasons/[<{]", label, {"code": season.code}
    for board in ("teams", "eclectic"):
        yield (
            "^/seasons/<code:code>/$",
            board,
            {"code": past.season.code, "query": f"?board={board}"},
        )
    yield "/championships/[<{]", "large", {"code": past.championship.code}
    match = past.knockout.events.order_by("id")[1].matches.earliest("slot")
    award = {"match_id": match.pk, "post": {"winner": match.first_id}}
    yield "/knockouts/[<{](?!.*award)", "large", {"code": past.knockout.code}
    yield "/knockouts/.*award", "large", {"code": past.knockout.code, **award}
    yield "/groups/(<code|{)(?!.*(_id|same-person))", "old", {"code": past.group.code}
    theirs = past.crowded.cards.latest("id").pk
    yield "/c/<|/courses/{", "crowded", {"code": past.crowded.code, "card_id": theirs}
    for label, board in (("crowded", past.crowded), ("in an event", past.closed.competition)):
        own = board.cards.get(player=world.owner).pk
        yield "(^|v1)/rounds/[<{]", label, {"card_id": own, "round_id": own}
    yield "/rivals/<", "old", {"rival_id": world.friend.pk}
    merge = {"member_id": one.pk, "post": {"duplicate": another.pk}}
    yield "^/clubs/.*/members/<id:member_id>$", "regulars", merge
    yield "/bring-along", "a guest", {"who": {"friend"}, "post": {"bring": "1"}}
    names = "\n".join(f"Newcomer {number}" for number in range(size.members))
    yield "/roster$", "as many again", {"post": {"names": names}}
    yield "/series$", "20 weeks", {"post": {"weeks": 20}}
