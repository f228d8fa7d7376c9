"""What a stranger is offered on a private server."""

from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.table_page import WIN, TablePage

# With those in a closed menu or dialog.
OFFERED = """() => [...document.links].filter((link) => {
  for (let at = link; at; at = at.parentElement)
    if (!at.matches("dialog") && getComputedStyle(at).display === "none") return false;
  return link.origin === location.origin;
}).map((link) => link.pathname + link.search)"""


def test_no_link_ends_in_a_refusal(tmp_path, new_page):
    with Server(tmp_path, GOLF_SIGNUP="invite") as server:
        page = new_page(server, service_workers="block", reduced_motion="reduce")
        TablePage.practice(page, "#deal=5&rules=strict").press(WIN)
        expect(page.get_by_role("button", name="New deal")).to_be_visible()
        seen, waiting = set(), {"/offline/", *page.evaluate(OFFERED)}
        while waiting:
            seen.add(path := waiting.pop())
            answer = page.goto(path)
            assert (answer.status, page.url) == (200, server.url + path)
            assert path == "/" or "This server is private" not in answer.text()
            waiting |= set(page.evaluate(OFFERED)) - seen
        assert {"/", "/about", "/how-to-play/", "/fair-play/", "/signin"} <= seen

        # Whoever plays here is offered the rest.
        page.goto("/practice/")
        page.evaluate("document.documentElement.dataset.playing = 'Ann'")
        assert any(path.startswith("/new") for path in page.evaluate(OFFERED))
