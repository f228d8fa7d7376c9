"""A server filled by `demo`, and a walk through every page of it, to check or to photograph."""

import json
import re
from contextlib import suppress
from functools import cached_property
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.clubs import in_shell
from tests.support.database import query
from tests.support.live_rules import live_rules
from tests.support.routes import fill
from tests.support.server import Server

CALM = {"reduced_motion": "reduce", "service_workers": "block"}

_DEMO = """
from django.core.management import call_command
from tests.support import shortcuts
shortcuts.deal_the_same_nine()
call_command("demo")
call_command("verify")
"""
_VALUES = """
import json
from clubs.members import joining
from players import links
from tests.support import builders, reviews
me = Player.objects.get(username="demo")
organiser = me.memberships.get()
club, group = organiser.club, me.group_places.get().group
joining.add_roster(organiser, ["Not Yet Here"])
events = Event.objects.filter(club=club)
played = events.filter(result_stored=True, competition__cards__player=me)
event = played.exclude(season=None).latest("id")
reviewed = me.cards.filter(note="short_round").latest("id")
reviews.sum_up_all_but(reviewed)
codes = {"clubs": club.code, "events": event.code, "c": me.courses.first().code}
codes |= {"seasons": event.season.code, "championships": Championship.objects.get(club=club).code}
codes |= {"knockouts": Knockout.objects.filter(club=club).latest("id").code, "groups": group.code}
print(json.dumps({
    **codes, "card_id": me.cards.get(competition=event.competition).pk, "reviewed": reviewed.pk,
    "hole": 1, "at": 0, "rival_id": me.pk + 1, "token_id": 1,
    "member_id": organiser.pk + 1, "invite": club.invite, "g": group.invite,
    "link": club.members.exclude(link=None).get().link,
    "live": events.filter(result_stored=False, knockout=None).earliest("id").code,
    "night": events.get(competition__name="Club night").code,
    **{kind: links.issue(me, kind) for kind in ("device", "reset")},
    "demo": "=".join(builders.login_cookie(me)),
    "newcomer": "=".join(builders.login_cookie(builders.guest("Nia"))),
}))
"""
# What the routes' own pages do not show: a first visit, nothing yet, and an event under way.
_OTHER_STATES = {
    "visitor": "/ /signup /switch /history/ /c/{c} /g/{g} /join/{invite}",
    "newcomer": "/ /learn/ /clubs/ /account/ /inbox/ /history/courses /history/rivals",
    "demo": "/ /events/{live}/ /events/{night}/screen /c/{c}/manage /history/?kind=ranked",
}
_ANSWERS = "SELECT count(*) FROM analysis_finding"
_UNFOLD = """() => {
    for (const fold of document.querySelectorAll("details:not(.row-menu)")) fold.open = true;
    document.querySelector(".row-menu")?.toggleAttribute("open", true);
}"""


class Demo(Server):
    """A folder that has been filled once is served as it is."""

    def __init__(self, folder):
        super().__init__(folder, GOLF_EMAIL_URL="smtp://127.0.0.1:1")

    def start(self, wait=True):
        if not (kept := self.folder / "walk.json").exists():
            self.prepare_database()
            # Verified before the rules add their cards, which were never played.
            printed = in_shell(self, _DEMO)
            rules = [vars(rule) for rule in live_rules(self) if not rule.method]
            values = json.loads(in_shell(self, _VALUES))
            kept.write_text(json.dumps(values | {"printed": printed, "rules": rules}))
        return super().start(wait)

    @cached_property
    def values(self):
        return json.loads((self.folder / "walk.json").read_text())

    def walk(self, page, only=""):
        """Opens each page in turn, and yields who is there and where, with the answer's status.

        `only` is a pattern to look for in that, or in the route.
        """
        seen = set()
        for route, choices in self._choices():
            if not re.search(only, f"{choices[0][0]} {choices[0][1]} {route}"):
                continue
            who, path, cookie, answer = self._first_that_opens(choices)
            is_page = "html" in answer.headers.get("content-type", "") or not answer.is_success
            if is_page and answer.status_code != 405 and (answer.url, cookie) not in seen:
                seen.add((answer.url, cookie))
                yield f"{who} {answer.url.raw_path.decode()}", self.open(page, path, cookie)

    def open(self, page, path, cookie):
        page.context.clear_cookies()
        if cookie:
            name, _, value = cookie.partition("=")
            page.context.add_cookies([{"name": name, "value": value, "url": self.url}])
        status = page.goto(path).status
        self._wait_for_the_review(page)
        return status

    def _choices(self):
        """The demo's own page for each route, since it is full, or else the one in its rule."""
        values = self.values
        for who, paths in _OTHER_STATES.items():
            for path in paths.format(**values).split():
                yield "", [(who, path, values.get(who))]
        yield "", [("visitor", "/nowhere", None)]
        for route, rule in {
            rule["route"]: SimpleNamespace(**rule) for rule in values["rules"]
        }.items():
            role = "owner" if "owner" in rule.who else rule.who[0]
            choices = [(role, rule.path, rule.logins[role]["cookie"].get("Cookie"))]
            # The demo's review is of three holes, to spare the solver. The rule's has nine.
            if route.endswith("/review"):
                yield route, choices.copy()
            short = {"card_id": values["reviewed"]} if "/review" in route else {}
            with suppress(KeyError):
                choices.insert(0, ("demo", fill(route, values | short), values["demo"]))
            yield route, choices

    def _first_that_opens(self, choices):
        for who, path, cookie in choices:
            self.http.cookies = dict([cookie.split("=", 1)] if cookie else [])
            tried = who, path, cookie, (answer := self.http.get(path, follow_redirects=True))
            if answer.is_success or answer.status_code == 405:
                break
        return tried

    def _wait_for_the_review(self, page):
        """On a busy machine it is slow, so this gives up only when the answers stop coming."""
        waiting = page.locator("#review[data-refresh], #lost[data-refresh]")
        while waiting.count():
            before = query(self, _ANSWERS)
            try:
                expect(waiting).to_have_count(0, timeout=60_000)
            except AssertionError:
                if query(self, _ANSWERS) == before:
                    raise


def unfold(page):
    """Every fold, and one row's menu."""
    page.evaluate(_UNFOLD)
