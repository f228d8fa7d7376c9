"""What makes a round quick to open. `benchmarks/table.py` times it."""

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
