"""Every page of a server filled by `demo`: it passes axe-core, is translated and fits a phone."""

import json
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.support import legibility, pseudo
from tests.support.clubs import in_shell
from tests.support.database import query
from tests.support.live_rules import live_rules
from tests.support.routes import fill
from tests.support.server import Server
from tests.support.table_page import DESKTOP, TablePage

DEMO = """
from django.core.management import call_command
from tests.support import shortcuts
shortcuts.deal_the_same_nine()
call_command("demo")
"""
VALUES = """
import json
from clubs.members import joining
from players import links
from tests.support import reviews
me = Player.objects.get(username="demo")
organiser = me.memberships.get()
joining.add_roster(organiser, ["Not Yet Here"])
played = Event.objects.filter(result_stored=True, competition__cards__player=me)
event = played.exclude(season=None).latest("id")
card = me.cards.get(competition=event.competition)
reviews.sum_up_all_but(card)
codes = {"clubs": organiser.club.code, "events": event.code, "c": me.courses.first().code}
codes |= {"seasons": event.season.code, "championships": Championship.objects.get().code}
codes |= {"knockouts": Knockout.objects.latest("id").code}
codes |= {"groups": me.group_places.get().group.code}
print(json.dumps({
    **codes, "card_id": card.pk, "hole": 1, "at": 0, "rival_id": me.pk + 1, "token_id": 1,
    "member_id": organiser.pk + 1, "invite": organiser.club.invite,
    "link": Member.objects.exclude(link=None).get().link,
    "live": Event.objects.filter(result_stored=False, knockout=None).earliest("id").code,
    **{kind: links.issue(me, kind) for kind in ("device", "reset")},
}))
"""
ANSWERS = "SELECT count(*) FROM analysis_finding"
CALM = {"reduced_motion": "reduce", "service_workers": "block"}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("demo"), GOLF_EMAIL_URL="smtp://127.0.0.1:1")
    pseudo.install(server)
    password = in_shell(server, DEMO).split()[-1]
    with server:
        yield server, password, json.loads(in_shell(server, VALUES))
    assert "Traceback" not in server.log, server.log


def sign_in(page, password):
    page.goto("/signin")
    page.get_by_label("Username").fill("demo")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator(".masthead .playing")).to_be_visible()


def wait_for_analyses(server, page):
    """On a busy machine they are slow, so this gives up only when the answers stop coming."""
    waiting = page.locator("#review[data-refresh], #lost[data-refresh]")
    while waiting.count():
        before = query(server, ANSWERS)
        try:
            expect(waiting).to_have_count(0, timeout=60_000)
        except AssertionError:
            if query(server, ANSWERS) == before:
                raise


def faults_on(server, page, paths, typed=None):
    faults = {}
    for path in paths:
        if (status := page.goto(path).status) != 200:
            faults[path] = status
            continue
        wait_for_analyses(server, page)
        page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        found = TablePage(page).violations()
        found += legibility.faults(page)
        if typed:
            found += pseudo.unmarked(page, typed)
        if found:
            faults[path] = found
    return faults


def test_the_demo_is_really_played_and_never_mixes_with_real_data(demo):
    server = demo[0]
    assert "every stored score is right" in server.manage("verify").stdout
    assert "is not empty" in server.manage("demo", check=False).stderr


def test_a_visitors_pages_on_a_phone(demo, new_page):
    server, _, values = demo
    page = new_page(server, **CALM)
    paths = ["/", "/signup", "/history/", f"/c/{values['c']}", f"/join/{values['invite']}"]
    assert faults_on(server, page, [*paths, "/nowhere"]) == {"/nowhere": 404}
    assert TablePage(page).violations() == []


def test_every_page_on_a_phone(demo, new_page, pytestconfig):
    """The demo's own page for each route, since it is full, or else the one that its rule names.

    They are read in a made-up language, unless `--language` names another.
    """
    server, password, values = demo
    sign_in(page := new_page(server, **CALM), password)
    demos, rules = page.context.cookies(), live_rules(server)
    language = pytestconfig.getoption("--language")
    typed = None if language else pseudo.users_words(server)
    page = new_page(server, locale=language or pseudo.CODE, **CALM)
    page.context.add_cookies(demos)
    faults = faults_on(server, page, [f"/events/{values['live']}/"], typed)
    for rule in {rule.route: rule for rule in rules if not rule.method}.values():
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
            faults |= faults_on(server, page, [path], typed)
    assert faults == {}


def test_the_made_up_language_shows_what_is_unmarked_or_has_no_room(demo, new_page):
    server = demo[0]
    page = new_page(server, locale=pseudo.CODE, **CALM)
    typed = pseudo.users_words(server)
    assert faults_on(server, page, ["/signin"], typed) == {}

    def with_two_faults(route):
        too_wide = f'<pre title="Close">{pseudo.translate("Withdraw" * 9)}</pre>'
        spoilt = route.fetch().text().replace("<main>", f"<main>Forgotten{too_wide}")
        route.fulfill(body=spoilt, content_type="text/html")

    page.route("**/signin", with_two_faults)
    found = faults_on(server, page, ["/signin"], typed)["/signin"]
    assert {"Close", "Forgotten"} <= set(found)
    assert any("wider than the screen" in fault for fault in found)


def test_the_colourful_pages_on_a_dark_desktop(demo, new_page):
    server, password, values = demo
    page = new_page(server, **DESKTOP, color_scheme="dark", **CALM)
    sign_in(page, password)
    card = f"/rounds/{values['card_id']}"
    paths = ["/", "/new", f"{card}/card", f"{card}/review", "/history/statistics", "/account/"]
    paths += [
        f"/{kind}/{values[kind]}/" for kind in ("clubs", "events", "seasons", "championships")
    ]
    assert faults_on(server, page, [*paths, f"/clubs/{values['clubs']}/honours"]) == {}


def test_the_big_screen_scrolls_by_itself(demo, new_page):
    server, password, values = demo
    page = new_page(server, **DESKTOP)
    sign_in(page, password)
    # Low enough that the demo's field is several rows too long for it.
    page.set_viewport_size({"width": 1280, "height": 540})
    page.goto(f"/events/{values['events']}/screen")
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport()
    leader = page.locator(".board [role=row]").nth(1)
    expect(leader).to_be_in_viewport()
    expect(leader).not_to_be_in_viewport(timeout=60_000)
