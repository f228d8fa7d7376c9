"""The table follows what the organiser does to the event that is being played."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.support.clubs import LiveClub
from tests.support.table_page import TablePage, sign_in


def test_a_new_close_and_a_cancellation_reach_the_table(new_page, server):
    club = LiveClub(server)
    member = club.member("Bea", account=True)
    code = club.event()
    page = sign_in(new_page(server, service_workers="block"), member)
    table = TablePage(page).open(f"/rounds/{member.start(code, 'events')}")
    timer = page.get_by_role("timer")
    expect(timer).to_have_text(re.compile("[12] h left"))
    office = sign_in(new_page(server, service_workers="block"), club.organiser)

    def move_the_close(minutes):
        office.goto(f"/events/{code}/edit")
        field = office.locator("[name=closes]")
        closes = datetime.fromisoformat(field.input_value()) + timedelta(minutes=minutes)
        field.fill(closes.isoformat(timespec="minutes"))
        field.press("Enter")

    move_the_close(210)
    expect(timer).to_have_text("5 h left")
    move_the_close(-290)
    expect(timer).to_have_text(re.compile(r"^3\d:\d\d left"))
    move_the_close(-28)
    expect(table.message).to_contain_text("Play closes in 1")
    expect(page.locator("#lesson")).to_be_in_viewport(ratio=1)

    club.organiser.browser().submit(f"/events/{code}/cancel")
    expect(table.result).to_contain_text("This event was cancelled.")
    expect(timer).to_be_hidden()


def test_a_knockout_shows_the_opponent_and_the_state_of_the_match(new_page, server):
    club = LiveClub(server)
    ann, bea = club.member("Ann"), club.member("Bea", account=True)
    knockout = club.event("knockouts", players=[ann.id, bea.id], days_apart=7)
    code = ann.get(f"/knockouts/{knockout}")["rounds"][0]["event"]
    page = sign_in(new_page(server, service_workers="block"), bea)
    table = TablePage(page).open(f"/rounds/{bea.start(code, 'events')}")
    with ann.table(ann.start(code, "events")) as anns:
        anns.play_holes(1, "queens")
    expect(page.locator("#rivals .person")).to_contain_text(re.compile("Ann.*Hole 2"))
    expect(page.locator("#rivals").get_by_role("link")).to_have_count(0)
    table.button("End hole").click()
    table.button("End it and score 35").click()
    expect(page.locator("#match")).to_have_text(re.compile(".Ann. leads you by 1 hole, after"))
