"""Whole stories, from the first link to the result."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from golfengine import Position
from tests.support.builders import LEFTMOST
from tests.support.clubs import close_in
from tests.support.server import PASSWORD
from tests.support.table_page import DESKTOP, TablePage, glimpsing

CALM = {"reduced_motion": "reduce"}


def press(page, name):
    control = page.get_by_role("button", name=name, exact=True)
    control.or_(page.get_by_role("link", name=name, exact=True)).first.click()


def row_of(page, name):
    return (
        page.get_by_role("table", name="Leaderboard")
        .get_by_role("row")
        .filter(has_text=re.compile(name))
    )


def tee_off(page, url, name):
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    press(page, "Play")
    return TablePage(page).ready()


def play_hole(table, hole):
    """Deals 1-9, always taking the leftmost card that fits."""
    expect(table.subtitle).to_contain_text(f"Hole {hole}")
    position = Position.deal(hole)
    while not position.over:
        move = str(position.playable[0]) if position.playable else "d"
        position = position.after(move)
        table.press(move)
        if move == "d":
            table.expect(position)
    table.button("Next hole" if hole < 9 else "Finish the round").press("Enter")


def pick_up(table, holes):
    for hole in holes:
        expect(table.subtitle).to_contain_text(f"Hole {hole}")
        table.button("End hole").press("Enter")
        table.button("End it and score 35").press("Enter")


def test_two_friends_finish_a_course_and_see_each_others_scores_arrive(server, new_page):
    ann, bob = new_page(server, **DESKTOP, **CALM), new_page(server, **CALM)
    ann.goto("/")
    press(ann, "Friends and clubs")
    press(ann, "Make a course")
    ann.get_by_label("Course name").fill("<b>Boxing Day</b>")
    ann.get_by_text("Options").click()
    ann.get_by_role("radio", name="Strict").check()
    ann.get_by_role("radio", name="Free undo").check()  # so the stock needs no pause between turns
    ann.get_by_label("Nine deal numbers").fill("1, 2, 3, 4, 5, 6, 7, 8, 9")
    press(ann, "Make the course")
    expect(ann.get_by_role("heading", level=1)).to_have_text("<b>Boxing Day</b>")
    link = ann.get_by_label("Link to this course").input_value()
    with glimpsing(ann, "button", "^Copied$"):
        press(ann, "Copy")

    bobs = tee_off(bob, link, "<i>Bob</i>")
    pick_up(bobs, [1])
    expect(row_of(ann, "<i>Bob</i>")).to_contain_text("after 1 hole")
    anns = tee_off(ann, link, "Ann")
    pick_up(bobs, range(2, 10))
    expect(bob.get_by_role("heading", level=1)).to_contain_text("315")

    for hole in range(1, 10):
        play_hole(anns, hole)
        if hole == 3:
            expect(row_of(bob, "Ann")).to_contain_text("after 3 holes")
            expect(row_of(bob, "Ann")).to_contain_text("+22")
    expect(ann.get_by_text("1st of 2 so far.", exact=True)).to_be_visible()
    for page in (ann, bob):
        expect(row_of(page, "Ann").locator(".mark")).to_have_text([str(s) for s in LEFTMOST])
        expect(row_of(page, "Bob").locator(".place")).to_have_text("2")
    expect(row_of(ann, "Club pro")).to_be_visible(timeout=120_000)


def test_your_own_row_stays_in_view_on_a_long_board(server, new_page):
    code = server.player().course("9007199254740993 2-9")
    for number in range(15):
        server.player(f"Player {number}").start(code)
    table = tee_off(new_page(server, **CALM), f"/c/{code}", "Last")
    pick_up(table, [1])
    expect(table.subtitle).to_contain_text("Hole 2")
    page = table.page
    page.goto(f"/c/{code}")
    expect(page.locator(".deals li").first).to_have_text("9007199254740993")
    page.get_by_role("heading", name="Leaderboard").evaluate(
        "(heading) => heading.scrollIntoView()"
    )
    expect(row_of(page, "Player 14")).not_to_be_in_viewport()
    expect(row_of(page, "Last")).to_be_in_viewport()


def test_a_guest_becomes_an_account_and_moves_to_other_devices_with_nothing_lost(server, new_page):
    phone, laptop, tablet = (new_page(server, **CALM) for _ in range(3))
    maker = server.player()
    code, other = maker.course(), maker.course(name="Laptop course")
    table = tee_off(phone, f"/c/{code}", "Zoë")
    pick_up(table, [1])
    expect(table.subtitle).to_contain_text("Hole 2")
    table.press("d")
    position = Position.deal(2).after("d")
    table.expect(position)

    phone.goto("/account/")
    press(phone, "Make an account")
    phone.get_by_label("Username").fill(f"Zoë{code}")
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Make my account")
    expect(phone.get_by_label("Recovery code")).to_have_value(re.compile(r"(\w{5}-){3}\w{5}"))

    tee_off(laptop, f"/c/{other}", "Someone")
    laptop.goto("/signin")
    laptop.get_by_label("Username").fill(f"zoë{code}")
    laptop.get_by_label("Password").fill(PASSWORD)
    laptop.get_by_role("button", name="Sign in").click()
    press(laptop, "Yes, both are me")
    laptop.goto("/account/")
    press(laptop, "Add a device")

    tablet.goto(f"/device/{laptop.locator('#code').inner_text()}")
    tablet.get_by_role("button", name="Continue as").click()
    press(tablet, "You")
    press(tablet, "Your history")
    expect(tablet.get_by_role("link", name="Continue")).to_have_count(2)
    tablet.get_by_role("link", name="Continue").last.click()
    TablePage(tablet).ready().expect(position)


def test_an_organiser_goes_from_an_empty_server_to_published_results(own_server, new_page):
    server = own_server
    olive = new_page(server, **DESKTOP, timezone_id="Europe/London")
    olive.goto("/")
    press(olive, "Friends and clubs")
    press(olive, "Found a club")
    for label, value in (("Your name", "Olive"), ("Username", "olive"), ("Password", PASSWORD)):
        olive.get_by_label(label).fill(value)
    press(olive, "Make my account")
    press(olive, "I have kept it")
    olive.get_by_label("Club name").fill("Heath Golf Society")
    expect(olive.get_by_label("Time zone")).to_have_value("Europe/London")
    press(olive, "Found the club")
    press(olive, "Add members")
    roster = "Heath 2026\r\nSurname;First name\r\nLee;Ann\r\nRay;Bob\r\nNoël;Cy\r\n".encode(
        "cp1252"
    )
    upload = {"name": "members.csv", "mimeType": "text/csv", "buffer": roster}
    olive.get_by_label("Or choose a file").set_input_files(upload)
    press(olive, "Preview")
    press(olive, "Add 3 members")
    expect(olive.locator(".slip code")).to_have_count(3)
    links = olive.locator(".slip code").all_inner_texts()
    press(olive, "Next: a competition")
    olive.get_by_label("Name", exact=True).fill("Monday medal")
    # For days, so that it is no club night whatever the time is now.
    olive.get_by_label("Closes").fill(f"{datetime.now(UTC) + timedelta(days=3):%F}T12:00")
    press(olive, "Create")
    expect(olive.get_by_text("Yet to play (4)").locator(".badge")).to_have_count(4)

    tables = []
    for link in links:
        page = new_page(server, **CALM, timezone_id="Asia/Tokyo", locale="ja-JP")
        page.goto(link)
        page.get_by_role("button", name="Continue as").click()
        press(page, "Enter")
        expect(page.locator(".facts time").last).to_contain_text("GMT+9")
        press(page, "Play")
        tables.append(TablePage(page).ready())
    ann, bob, cy = tables
    for table, holes in ((ann, 9), (bob, 9), (cy, 2)):
        pick_up(table, range(1, holes + 1))
    expect(row_of(olive, "Cy Noël")).to_contain_text("after 2 holes")
    expect(row_of(olive, "Bob Ray").locator(".place")).to_have_text("T1")

    close_in(server, olive.url.split("/")[-2])
    cy.press("d")
    expect(cy.page.get_by_role("link", name="See your scorecard")).to_be_visible()
    expect(olive.get_by_role("heading", name="Results")).to_be_visible()
    expect(olive.locator(".board .place")).to_have_text(
        ["Pos", "T1", "T1", "NR", "NS", ""], timeout=120_000
    )
    expect(row_of(olive, "Cy Noël")).to_contain_text("Time ran out on hole 3")
    expect(olive.locator(".deals li")).to_have_count(9)
    olive.get_by_text("Share and print").click()
    with olive.expect_download() as download:
        press(olive, "CSV")
    assert '"Cy Noël","NR",35,35,""' in download.value.path().read_text("utf-8-sig")
    press(olive, "Print")
    expect(row_of(olive, "Ann Lee")).to_contain_text("315")
