"""The card table in a browser, as a player sees and handles it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from golfengine.game.cards import Card
from tests.support import axe

# Deal 5 under strict rules, cleared with two cards in the stock.
WIN = "7714dd7d5ddd36642dd42534d1266373d2d5d45d26d715131"
DESKTOP = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}
KEYS = {"d": "Space", "u": "Control+z", "r": "Control+y"}
RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
# Noted in the tab's storage, which outlasts a page that moves on by itself.
_GLIMPSE = """([selector, text]) => {
    delete sessionStorage.glimpsed;
    const matches = (node) => new RegExp(text).test(node.textContent);
    new MutationObserver((_, watcher) => {
        if (![...document.querySelectorAll(selector)].some(matches)) return;
        sessionStorage.glimpsed = true;
        watcher.disconnect();
    }).observe(document.body, { attributes: true, childList: true, subtree: true });
}"""
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def name(card: Card):
    return f"{RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sign_in(page, player):
    """Give a page the login of a script's player, who must have an account."""
    cookies = player.browser().cookies.items()
    url = player.server.url
    page.context.add_cookies([{"name": key, "value": value, "url": url} for key, value in cookies])
    return page


@contextmanager
def glimpsing(page, selector, text=""):
    """Expects something that shows only for a moment, which a busy machine's polling could miss."""
    page.evaluate(_GLIMPSE, [selector, text])
    yield
    page.wait_for_function("() => sessionStorage.glimpsed")


class TablePage:
    def __init__(self, page):
        self.page = page
        self.stock = page.get_by_role("button", name=re.compile("^Stock, "))
        self.waste = page.get_by_role("img", name=re.compile("^Top card, "))
        self.message = page.locator("#message")
        self.notice = page.locator("#notice")
        self.result = page.locator("#result")
        self.subtitle = page.locator("#subtitle")
        self.connection = page.locator("#connection")

    @classmethod
    def practice(cls, page, link="#deal=1&rules=strict"):
        return cls(page).open(f"/practice/{link}")

    @classmethod
    def join(cls, page, code):
        """As a friend would: open the link, type a name, press Play."""
        page.goto(f"/c/{code}")
        page.locator("form.tee input[name=name]").fill("Bea")
        page.get_by_role("button", name="Play", exact=True).click()
        return cls(page).ready()

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def ready(self):
        expect(self.stock).to_be_visible()
        self.page.wait_for_load_state()
        # A round's cards are shown before its socket has opened.
        expect(self.page.locator("#connection:not([data-state])")).to_have_count(0)
        return self

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def column(self, number):
        return self.page.get_by_role("group", name=f"Column {number}")

    def end_card(self, number):
        return self.column(number).get_by_role("button")

    def press(self, line):
        for letter in line:
            self.page.keyboard.press(KEYS.get(letter, letter))

    def tap(self, line):
        """Straight at the glass, without Playwright's wait for the page to be ready for it."""
        places = {m: centre(self.stock if m == "d" else self.column(m)) for m in set(line)}
        for move in line:
            self.page.touchscreen.tap(*places[move])

    def drag(self, start, *stops):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for stop in stops:
            self.page.mouse.move(*stop, steps=2)
        self.page.mouse.up()

    def settle(self):
        """Wait until nothing moves, and nothing is guarding against a double tap."""
        self.page.wait_for_load_state()
        # What follows from a move, such as the slip, is drawn after the move is painted.
        self.page.evaluate(_PAINTED)
        # An animation that follows scrolling, and not the clock, never finishes.
        timed = "document.getAnimations().filter((a) => a.timeline === document.timeline)"
        self.page.evaluate(f"Promise.allSettled({timed}.map((a) => a.finished))")
        expect(self.page.locator(".shield")).to_have_count(0)

    def expect(self, position):
        """The controls and the drawn cards both show an engine Position."""
        expect(self.waste).to_have_accessible_name(f"Top card, {name(position.waste)}")
        expect(self.stock).to_have_accessible_name(f"Stock, {len(position.stock)} left")
        expect(self.page.locator("#score")).to_have_text(str(position.score))
        drawn = self.page.locator("[data-zone=column]").evaluate_all(
            "(cards) => cards.map((card) => card.dataset.card)"
        )
        assert sorted(drawn) == sorted(card for column in position.columns for card in column)

    def violations(self):
        self.settle()
        return axe.violations(self.page)
