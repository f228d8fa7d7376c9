"""The replay controller, on its template, with a log chosen to have undos in it."""

import re

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.test import RequestFactory
from playwright.sync_api import expect

from golfengine.game.position import Position
from tests.support.table_page import DESKTOP, TablePage

FIVE = Position.deal(5)
# The moves that stand are 7714d.
LOG = "77uurdu714d"
VERDICTS = ["", "", "That costs 2.0.", "", ""]


@pytest.fixture
def replay(new_page, server):
    def open_replay(actions=LOG, start=0, note=None, **device):
        config = {"deal": "5", "rules": "strict", "actions": actions, "start": start, "note": note}
        config |= {"columns": FIVE.columns, "waste": FIVE.waste, "verdicts": VERDICTS}
        config |= {"stock": [FIVE.stock[0], *[None] * 15], "mistakes": [3]}
        context = {
            "heading": "Old Course, hole 2",
            "back_url": "/",
            "holes": [{"number": n, "url": f"/{n}", "current": n == 2} for n in range(1, 10)],
            "config": config,
        }
        static_url = re.search(r"/static/\w+/", server.http.get("/practice/").text)[0]
        html = render_to_string("play/replay.html", context, RequestFactory().get("/replay"))
        page = new_page(server, service_workers="block", reduced_motion="reduce", **device)
        body = html.replace(settings.STATIC_URL, static_url)
        page.route("**/replay", lambda route: route.fulfill(body=body, content_type="text/html"))
        return TablePage(page).open("/replay")

    return open_replay


def test_buttons_keys_and_slider_step_through_the_log(replay):
    table = replay(**DESKTOP)
    expect(table.button("Back")).to_be_disabled()
    table.page.get_by_label("Show undos").check()
    table.page.get_by_label("Show undos").blur()
    table.button("Forward").click()
    table.page.keyboard.press("ArrowRight")
    table.expect(FIVE.after("77"))
    table.page.keyboard.press("ArrowRight")
    table.expect(FIVE.after("7"))
    expect(table.page.locator("#reminder")).to_have_text("Undo. Top card: 8 of clubs.")
    table.page.keyboard.press("End")
    table.expect(FIVE.after("7714d"))
    slider = table.page.get_by_role("slider")
    slider.fill("5")
    slider.press("ArrowRight")
    table.expect(FIVE.after("7d"))
    expect(slider).to_have_attribute("aria-valuetext", "Move 2, later undone")


def test_moves_are_numbered_as_in_the_review_with_or_without_undos(replay):
    table = replay()
    table.button("Next mistake").tap()
    table.expect(FIVE.after("771"))
    for _ in range(2):
        expect(table.subtitle).to_contain_text("Move 3 of 5")
        expect(table.page.locator("#reminder")).to_contain_text("That costs 2.0.")
        table.page.get_by_label("Show undos").check()
    expect(table.page.get_by_role("slider")).to_have_value("9")
    expect(replay("77").page.get_by_label("Show undos")).to_be_hidden()


def test_it_plays_by_itself_to_the_end(replay):
    table = replay("771")
    table.button("Play").tap()
    table.expect(FIVE.after("771"))
    expect(table.button("Play")).to_be_visible()
    expect(table.button("Forward")).to_be_disabled()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_opens_at_a_noted_move_that_can_be_tried(replay, scheme):
    table = replay(start=2, note="A run was missed here.", color_scheme=scheme)
    expect(table.message).to_have_text("A run was missed here.")
    assert table.violations() == []
    table.tap("1")
    table.expect(FIVE.after("77"))
    table.page.get_by_role("link", name="Try it from here").tap()
    expect(table.subtitle).to_have_text("Not counted · deal 5")
    table.tap("1")
    table.expect(FIVE.after("771"))
