"""Whatever a club's page says about a competition follows its feed."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.clubs import LiveClub, close_in, in_shell
from tests.support.services import wait_until
from tests.support.table_page import DESKTOP, TablePage, sign_in


def open_as(new_page, server, player, path, **options):
    page = sign_in(new_page(server, **options), player)
    page.goto(path)
    return page


def finish(player, code, holes=9):
    with player.table(player.start(code, "events")) as table:
        table.play("f" * holes)


def test_an_events_page_follows_it_from_its_opening_to_a_late_ruling(server, new_page):
    club, tomorrow = LiveClub(server), datetime.now(UTC) + timedelta(days=1)
    ann, bob = club.member("Ann"), club.member("Bob")
    closes = tomorrow + timedelta(hours=1)
    code = club.event(opens=tomorrow.isoformat(), closes=closes.isoformat())
    page, url = open_as(new_page, server, club.organiser, f"/events/{code}/"), f"/events/{code}/"
    light, desk = page.locator("#board-state"), club.organiser.browser()
    expect(light).to_have_text("Not open yet")
    window = {"opens": f"{tomorrow - timedelta(days=2):%FT%R}", "closes": f"{closes:%FT%R}"}
    desk.submit(f"{url}edit", name="Medal", **window)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(light).to_have_text("Live")

    page.context.set_offline(True)
    expect(light).to_have_text("Reconnecting…")
    page.context.set_offline(False)
    page.get_by_text("Share and print").click()
    finish(ann, code)
    expect(page.locator("#chat-text")).to_have_value(re.compile("1. \u2068Ann"))
    finish(bob, code)
    page.get_by_role("link", name="Organiser’s tools").click()
    page.get_by_text("Disqualify or reinstate").click()
    expect(page.get_by_role("link", name="Disqualify")).to_have_count(2)

    close_in(server, code)
    expect(page.locator("#standing")).to_contain_text("Winners: Ann, Bob.")
    card = ann.get(f"/events/{code}/leaderboard")["me"]["round"]
    desk.submit(f"{url}disqualify/{card}", reason="Two phones")
    expect(page.locator("#standing")).to_contain_text("Winner: Bob.")


def test_a_table_catches_up_with_what_happened_before_its_feed_opened(server, new_page):
    club = LiveClub(server)
    ann, code = club.member("Ann", account=True), club.event(skins=True)
    page, held = sign_in(new_page(server, service_workers="block"), ann), []
    page.route("**/*table*", lambda route: held.append(route))
    page.goto(f"/events/{code}/?board=skins", wait_until="commit")
    expect(page.locator("#table")).to_contain_text("no results")
    finish(ann, code)
    wait_until(lambda: page.evaluate("1") and held, "the script")[0].continue_()
    expect(page.locator("#table")).to_contain_text("Ann")


def test_the_big_screen_shows_both_leaders_and_owns_up(server, new_page):
    club = LiveClub(server)
    ann, bob = club.member("Ann"), club.member("Bob")
    code = club.event(skins=True)
    page = open_as(new_page, server, club.organiser, f"/events/{code}/screen", **DESKTOP)
    skins = page.context.new_page()
    skins.add_init_script("delete Navigator.prototype.wakeLock")
    skins.goto(f"/events/{code}/screen?board=skins")
    expect(skins.locator("#board-state")).to_have_text("Live")
    expect(skins.get_by_text("cannot keep the display awake")).to_be_visible()
    expect(page.get_by_text("cannot keep the display awake")).to_be_hidden()
    finish(ann, code)
    finish(bob, code, holes=2)
    for title, name in (("Finished", "Ann"), ("On the course", "Bob")):
        expect(page.get_by_role("list", name=title).get_by_text(name)).to_be_in_viewport()
    expect(skins.get_by_role("row", name="Ann")).to_contain_text("9")
    club.organiser.browser().submit(f"/events/{code}/cancel")
    for screen in (page, skins):
        expect(screen.locator("#board-state")).to_have_text("Cancelled")


def test_a_knockout_is_made_and_moves_on_before_its_players_eyes(server, new_page):
    club = LiveClub(server)
    ann = club.member("Ann")
    page = open_as(new_page, server, club.organiser, f"/clubs/{club.code}/new")
    expect(page.get_by_role("status")).to_contain_text("one event")
    expect(page.get_by_label("Days from one round")).to_be_hidden()
    page.get_by_label("A knockout").check()
    expect(page.get_by_label("Name", exact=True)).to_have_attribute(
        "placeholder", re.compile("Knock")
    )
    expect(page.get_by_role("status")).to_contain_text("a knockout for 2 players")
    page.get_by_role("button", name="Create").click()
    expect(page.locator("#board-state")).to_have_text("Live")
    bracket = page.url
    page.get_by_role("link", name="Go to your match").click()
    code = page.url.split("/")[-2]
    page.get_by_role("button", name="Play", exact=True).click()
    TablePage(page).ready()
    finish(ann, code)
    with club.organiser.table(club.organiser.start(code, "events")) as table:
        table.play("f")
        expect(page.get_by_text("You are level with").first).to_be_attached()
        page.goto(bracket)
        expect(page.locator("#board-state")).to_have_text("Live")
        table.play("f" * 8)
    expect(page.locator("#standing")).to_contain_text("Champion: Ann.")


def test_the_clubs_home_follows_what_opens_and_closes(server, new_page):
    club = LiveClub(server)
    ann, home = club.member("Ann", account=True), f"/clubs/{club.code}/"
    page, desk = (open_as(new_page, server, who, home) for who in (ann, club.organiser))
    expect(page.locator("#board-state")).to_have_text("Live")
    code = club.event()
    club.member("Late")
    expect(page.get_by_role("link", name="Enter")).to_be_visible()
    expect(desk.get_by_role("button", name="Let play")).to_be_visible()
    finish(ann, code)
    close_in(server, code)
    expect(page.locator("#next")).to_contain_text("Won by Ann")
    expect(desk.get_by_text("Waiting for you")).to_be_hidden()


def test_enter_saves_the_teams_that_were_typed(server, new_page):
    club = LiveClub(server)
    for name in ("Ann", "Bob", "Cy"):
        club.member(name)
    page = open_as(new_page, server, club.organiser, f"/events/{club.event()}/teams")
    for name in ("Ann", "Bob"):
        page.get_by_label(name, exact=True).fill("Reds")
    page.get_by_label("Scores that count").press("Enter")
    expect(page.locator("#table tbody th")).to_have_text([re.compile(r"Reds\s*Ann\s*Bob")])


def test_paper_fits_a4_with_each_hole_number_over_its_scores(server, new_page):
    club, a4 = LiveClub(server), {"width": 718, "height": 1047}
    code, season = club.event(net=True), club.event("series", weeks=26)
    finish(club.organiser, code)
    page = open_as(new_page, server, club.organiser, f"/events/{code}/print?board=net", viewport=a4)
    page.emulate_media(media="print")
    lefts = "rows => rows.map((holes) => Math.round(holes.getBoundingClientRect().left))"
    expect(page.locator(".board .holes")).to_have_count(2)
    assert len(set(page.locator(".board .holes").evaluate_all(lefts))) == 1
    weeks = club.organiser.get(f"/seasons/{season}")["events"]
    finish(club.organiser, weeks[0]["code"])
    in_shell(
        server,
        "from django.utils import timezone;"
        f"Competition.objects.filter(event__season__code={season!r})"
        ".update(opens=timezone.now(), closes=timezone.now())",
    )
    page.goto(f"/seasons/{season}/print")
    rights = "cells => cells.map((cell) => cell.getBoundingClientRect().right)"
    edges = page.get_by_role("columnheader", name="Week").evaluate_all(rights)
    assert len(edges) == 26
    assert max(edges) <= a4["width"]


def test_new_competition_suggests_what_the_organiser_has_not_set(server, new_page):
    club = LiveClub(server)
    page = open_as(new_page, server, club.organiser, f"/clubs/{club.code}/new")
    closes, sentence = page.get_by_label("Closes"), page.get_by_role("status")
    page.get_by_label("Opens", exact=True).fill("2099-03-05T19:30")
    expect(closes).to_have_value("2099-03-05T22:30")
    expect(sentence).to_contain_text("without your approval")
    page.get_by_label("A weekly league").check()
    expect(closes).to_have_value("2099-03-12T19:30")
    closes.fill("2099-03-09T12:00")
    page.get_by_label("Tonight").check()
    expect(sentence).to_contain_text(re.compile(r"one event.*12:00\.$"))


def test_new_competition_keeps_what_was_set_before_its_script_came(server, new_page):
    club, held = LiveClub(server), []
    page = sign_in(new_page(server, service_workers="block"), club.organiser)
    page.route("**/*new-competition*", lambda route: held.append(route))
    page.goto(f"/clubs/{club.code}/new", wait_until="commit")
    closes = page.get_by_label("Closes")
    expect(closes).to_be_visible()
    closes.fill(typed := f"{datetime.now(UTC) + timedelta(days=3):%F}T12:00", force=True)
    wait_until(lambda: page.evaluate("1") and held, "the script")[0].continue_()
    expect(page.get_by_role("status")).to_contain_text("one event")
    expect(closes).to_have_value(typed)
