"""What makes a round quick to open. `benchmarks/table.py` times it."""

import re

from playwright.sync_api import expect

from golfengine.game.position import Position
from tests.support.line import Line
from tests.support.table_page import TablePage, sign_in

FIVE = Position.deal(5)


def test_a_round_takes_few_requests_and_plays_before_its_socket_answers(new_page, server):
    ann = server.player(account=True)
    card = ann.start(ann.course("5-13", rules="strict"))
    page = sign_in(new_page(server, service_workers="block"), ann)
    line, asked = Line(page), []
    line.down = False
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"/rounds/{card}")
    table = TablePage(page)
    table.expect(FIVE)
    assert len(asked) <= 12, asked

    table.press("77d")
    table.expect(FIVE.after("77"))
    expect(table.connection).to_have_text("Connecting…")
    line.wait(lambda: line.held)
    line.release()
    table.expect(FIVE.after("77d"))
    with ann.table(card) as stored:
        assert stored.state["seq"] == 3


def test_play_takes_one_request_and_reload_and_back_send_no_form(new_page, server):
    ann = server.player(account=True)
    course = f"/c/{ann.course('5-13', rules='strict')}"
    page = sign_in(new_page(server), ann)
    page.goto(course)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    sent = []

    def note(request):
        if request.service_worker and re.search("/(c|rounds)/", request.url):
            sent.append(request.method)

    page.context.on("request", note)
    table = TablePage(page)
    table.button("Play").tap()
    table.ready().press("77d")
    table.expect(FIVE.after("77d"))
    assert re.search(r"/rounds/\d+$", page.url)
    assert sent == ["POST"]

    page.reload()
    table.expect(FIVE.after("77d"))
    page.go_back()
    expect(page.get_by_role("link", name="Continue at hole 1")).to_be_visible()
    assert sent == ["POST", "GET", "GET"]
