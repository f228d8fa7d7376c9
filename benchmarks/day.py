"""The taps from a group's link to its table, and the seconds that they take at a steady pace.

A browser walks the way and counts the taps between the holes. Those of a hole are a mean over
deals that can be cleared, played with the table's own code by always taking the longest run.
"""

import argparse
import tempfile
from statistics import fmean

from playwright.sync_api import sync_playwright

from benchmarks.table import PHONE, QUIET
from golfengine import Position, Rules, best_score
from golfengine.scoring.par import SHORT_HOLES
from tests.support.server import Server
from tests.support.services import find_chromium
from tests.support.table_page import TablePage

CARD_S, PAGE_S, NAME_S = 1.2, 3, 6
DEALS = range(1, 201)
HOLE_TAPS = """([deals, { playOut, hints }]) => {
    const from = (name) => modules[`play/engine/${name}.js`];
    const [{ Hand }, { longestRun }, { settledMove }] = ["hand", "hint", "settled"].map(from);
    return deals.map((deal) => {
        let [hand, taps] = [Hand.deal(deal, "queens"), 0];
        while (!hand.over) {
            const isOut = (card) => !hand.stock.slice(16 - hand.position.stock).includes(card);
            if (playOut && settledMove(hand.position, "queens", { hints, isOut })) return taps + 1;
            const [next] = longestRun(hand.position, "queens");
            if (next || !hints) taps++;
            hand = hand.after(next ? `${next.column}` : "d");
        }
        return taps;
    });
}"""
WAYS = {
    "every move by hand": {},
    "the daily course": {"playOut": True},
    "with hints, free undo and the stock turning itself": {"playOut": True, "hints": True},
}


def walk(page, link: str, name: str | None) -> int:
    """The taps on pages and slips. Ending a hole early stands in for its play and its slip."""
    page.goto(link)
    taps = []
    if name:
        taps.append(page.get_by_label("Your name"))
        taps[0].fill(name)
    taps.append(page.get_by_role("button", name="Join and play" if name else "Play", exact=True))
    taps[-1].tap()
    table = TablePage(page).ready()
    for hole in range(1, SHORT_HOLES + 1):
        table.subtitle.get_by_text(f"Hole {hole}").wait_for()
        table.settle()
        table.button("End hole").tap()
        taps.append(page.locator("#ask-yes"))
        taps[-1].tap()
    page.locator(".arriving tr.mine").wait_for()
    return len(taps)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    deals = [str(deal) for deal in DEALS if best_score(Position.deal(deal, Rules.QUEENS)) <= 0]
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium(), args=QUIET)
        regular, newcomer = (browser.new_page(base_url=server.url, **PHONE) for _ in range(2))
        regular.goto("/groups/new")
        regular.get_by_label("The group’s name").fill("The Lees")
        regular.get_by_label("Your name").fill("Ann")
        regular.get_by_role("button", name="Start the group").tap()
        link = regular.get_by_label("The group’s link").input_value()
        between = {"regular": walk(regular, link, None), "newcomer": walk(newcomer, link, "Gran")}
        TablePage.practice(regular)
        hole = {way: fmean(regular.evaluate(HOLE_TAPS, [deals, how])) for way, how in WAYS.items()}
    for way, taps in hole.items():
        print(f"{taps:.1f} taps a hole, over {len(deals)} deals: {way}")
    cards = SHORT_HOLES * hole["the daily course"]
    for who, taps in between.items():
        seconds = cards * CARD_S + taps * PAGE_S + NAME_S * (who == "newcomer")
        print(f"a {who}: {cards + taps:.0f} taps, {taps} of them on no card; {seconds:.0f} s")
    print(f"at {CARD_S} s a card, {PAGE_S} s for any other tap and {NAME_S} s to type a name")


if __name__ == "__main__":
    main()
