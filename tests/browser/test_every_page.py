"""Every page of a server filled by `demo`: it passes axe-core and fits a phone."""

import json
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.support.clubs import in_shell
from tests.support.live_rules import live_rules
from tests.support.routes import fill
from tests.support.server import Server
from tests.support.table_page import DESKTOP, TablePage

VALUES = """
import json
from clubs.members import joining
from players import links
me = Player.objects.get(username="demo")
organiser = me.memberships.get()
joining.add_roster(organiser, ["Not Yet Here"])
played = Event.objects.filter(settled=True, competition__cards__player=me)
event = played.exclude(season=None).latest("id")
card = me.cards.get(competition=event.competition)
codes = {"clubs": organiser.club.code, "events": event.code, "c": me.courses.first().code}
codes |= {"seasons": event.season.code, "championships": Championship.objects.get().code}
codes |= {"knockouts": Knockout.objects.latest("id").code}
codes |= {"groups": me.group_places.get().group.code}
print(json.dumps({
    **codes, "card_id": card.pk, "hole": 1, "at": 0, "rival_id": me.pk + 1, "token_id": 1,
    "member_id": organiser.pk + 1, "invite": organiser.club.invite,
    "link": Member.objects.exclude(link=None).get().link,
    "live": Event.objects.filter(settled=False, knockout=None).earliest("id").code,
    **{kind: links.issue(me, kind) for kind in ("device", "reset")},
}))
"""
CALM = {"reduced_motion": "reduce", "service_workers": "block"}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("demo"), GOLF_EMAIL_URL="smtp://127.0.0.1:1")
    password = server.manage("demo").stdout.split()[-1]
    with server:
        yield server, password, json.loads(in_shell(server, VALUES))
    assert "Traceback" not in server.log, server.log


def sign_in(page, password):
    page.goto("/signin")
    page.get_by_label("Username").fill("demo")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("link", name="You", exact=True)).to_be_visible()


def faults_on(page, paths):
    faults = {}
    for path in paths:
        if (status := page.goto(path).status) != 200:
            faults[path] = status
            continue
        expect(page.locator("#review[data-refresh], #lost[data-refresh]")).to_have_count(
            0, timeout=240_000
        )
        page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        found = TablePage(page).violations()
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
            found.append("wider than the screen")
        if found:
            faults[path] = found
    return faults


def test_the_demo_is_really_played_and_never_mixes_with_real_data(demo):
    server = demo[0]
    assert "every stored score is right" in server.manage("verify").stdout
    assert "already has players" in server.manage("demo", check=False).stderr


def test_a_visitors_pages_on_a_phone(demo, new_page):
    server, _, values = demo
    page = new_page(server, **CALM)
    paths = ["/", "/signup", "/history/", f"/c/{values['c']}", f"/join/{values['invite']}"]
    assert faults_on(page, [*paths, "/nowhere"]) == {"/nowhere": 404}
    assert TablePage(page).violations() == []


def test_every_page_on_a_phone(demo, new_page):
    """The demo's own page for each route, since it is full, or else the one that its rule names."""
    server, password, values = demo
    page = new_page(server, **CALM)
    sign_in(page, password)
    demos = page.context.cookies()
    faults = faults_on(page, [f"/events/{values['live']}/"])
    for rule in {rule.route: rule for rule in live_rules(server) if not rule.method}.values():
        role = "owner" if "owner" in rule.who else rule.who[0]
        name, _, value = rule.logins[role]["cookie"].get("Cookie", "signed=out").partition("=")
        choices = [(rule.path, [{"name": name, "value": value, "url": server.url}])]
        with suppress(KeyError):
            choices.insert(0, (fill(rule.route, values), demos))
        for path, cookies in choices:
            page.context.clear_cookies()
            page.context.add_cookies(cookies)
            if (answer := page.request.get(path)).ok or answer.status == 405:
                break
        if answer.status != 405 and (not answer.ok or "html" in answer.headers["content-type"]):
            faults |= faults_on(page, [path])
    assert faults == {}


def test_the_colourful_pages_on_a_dark_desktop(demo, new_page):
    server, password, values = demo
    page = new_page(server, **DESKTOP, color_scheme="dark", **CALM)
    sign_in(page, password)
    card = f"/rounds/{values['card_id']}"
    paths = ["/", "/new", f"{card}/card", f"{card}/review", "/history/statistics", "/account/"]
    paths += [
        f"/{kind}/{values[kind]}/" for kind in ("clubs", "events", "seasons", "championships")
    ]
    assert faults_on(page, [*paths, f"/clubs/{values['clubs']}/honours"]) == {}


def test_the_big_screen_scrolls_by_itself(demo, new_page):
    server, password, values = demo
    page = new_page(server, **DESKTOP)
    sign_in(page, password)
    page.goto(f"/events/{values['events']}/screen")
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport()
    leader = page.locator(".board [role=row]").nth(1)
    expect(leader).to_be_in_viewport()
    expect(leader).not_to_be_in_viewport(timeout=60_000)
