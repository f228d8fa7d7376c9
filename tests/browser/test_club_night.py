"""A whole club night, on a television, the organiser's phone, the club's tablet and four phones."""

import re

from playwright.sync_api import expect

from tests.site.test_sealed import CARD
from tests.support import legibility
from tests.support.clubs import LiveClub, in_shell, where_it_is_noon
from tests.support.server import PASSWORD, Script
from tests.support.table_page import DESKTOP, WIN, TablePage, glimpsing, sign_in

REFUSED_UNTIL_TAPPED = """
const request = async () => {
  if (!window.tapped) throw new DOMException("", "NotAllowedError");
  return new EventTarget();
};
addEventListener("click", () => (window.tapped = true), true);
Object.defineProperty(Navigator.prototype, "wakeLock", { value: { request } });
"""
# The code is a picture, so the test asks the server for what it holds.
DOOR = "from clubs.night import codes; print(codes.code_for(Event.objects.get(competition=it)))"
EASY_HOLES = (
    "Course.objects.filter(competitions=it).update(deal_numbers='5 ' * 8 + '5', rules='strict')"
)


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def scan(new_page, server, door, name):
    page = new_page(server, reduced_motion="reduce")
    page.goto(door)
    page.get_by_label("Name in this club").fill(name)
    tap(page, "Join and play")
    return page


def play_by_script(server, page, line):
    """On the page's own round, with its own login, since tapping out nine holes is slow."""
    cookies = "; ".join(f"{it['name']}={it['value']}" for it in page.context.cookies())
    script, card = Script(server, None, None), page.url.rpartition("/")[2]
    script.headers = {"Cookie": cookies, "Origin": server.url}
    page.goto("about:blank")
    with script.table(card) as table:
        table.play(line)
    return card


def test_a_whole_night(server, new_page):
    # The door's code changes at six in the morning.
    club = LiveClub(server, time_zone=where_it_is_noon())
    roster = {"names": "Doris Day\nAlan Tablet", "confirmed": "1"}
    club.organiser.browser().submit(f"/clubs/{club.code}/roster", **roster)
    olive = sign_in(new_page(server), club.organiser)
    olive.on("dialog", lambda question: question.accept())
    olive.goto(f"/clubs/{club.code}/")
    tap(olive, "Start club night")
    tap(olive, "Hold for a start together")
    expect(olive.get_by_text("Everyone is held")).to_be_visible()
    event = olive.url.split("/")[-2]
    found = f"it = Competition.objects.get(code={event!r})"
    door = "/join/" + in_shell(server, f"{found}; {EASY_HOLES}; {DOOR}")

    # The door: a walk-in, and a member from the roster.
    tv = sign_in(new_page(server, **DESKTOP), club.organiser)
    tv.add_init_script(REFUSED_UNTIL_TAPPED)
    tv.goto(olive.get_by_role("link", name="Big screen").get_attribute("href"))
    tap(tv, "Tap to keep awake")
    expect(tv.get_by_text("Tap to keep awake")).to_be_hidden()
    assert tv.get_by_role("img", name="QR code").bounding_box()["height"] > 720 * 0.65
    walter = scan(new_page, server, door, "Walter")
    expect(walter.get_by_text("You are in, Walter.")).to_be_visible()
    doris = scan(new_page, server, door, "Doris")
    doris.get_by_role("button", name=re.compile("I am .Doris Day")).click()
    for page in (olive.locator("#asking"), tv.locator("#banners")):
        expect(page).to_contain_text("Someone says they are \u2068Doris Day")
    tap(olive, "Let in")
    expect(doris.get_by_text("You are in, Doris Day.")).to_be_visible()
    expect(tv.get_by_role("list", name="Here")).to_have_text(re.compile("Doris Day.*Walter"))
    expect(tv.get_by_text("says they are")).to_have_count(0)
    assert TablePage(tv).violations() == []
    assert legibility.faults(olive) + legibility.faults(walter) == []

    # The start, for which one phone has lost the network.
    doris.context.set_offline(True)
    with glimpsing(tv, ".count:not([hidden])"):
        tap(olive, "Start the countdown")
    tablet = sign_in(new_page(server, reduced_motion="reduce"), club.organiser)
    tablet.on("dialog", lambda question: question.accept())
    tablet.goto(f"/clubs/{club.code}/tablets")
    tap(tablet, "Make this device a club tablet")
    table = TablePage(walter).ready()
    doris.context.set_offline(False)
    TablePage(doris).ready()
    len_ = scan(new_page, server, door, "Late Len")
    TablePage(len_).ready()
    tablet.get_by_role("link", name="Alan Tablet").click()
    tap(tablet, "Yes, that’s me")
    tap(tablet, "Play")
    TablePage(tablet).ready()
    expect(tv.get_by_text("4 people are here")).to_be_visible()

    # The middle.
    for move in WIN:
        table.press(move)
        if move == "d":
            # Only the server knows the card.
            expect(table.stock).to_be_enabled()
    table.button("Next hole").click()
    expect(tv.locator("#latest")).to_have_text("\u2068Walter\u2069 cleared hole 1!")
    expect(tv.locator(".leader")).to_contain_text("Walter")
    expect(tv.get_by_role("list", name="On the course")).to_contain_text(
        re.compile("Walter.*Hole 2")
    )
    expect(tv.locator(".clock")).to_have_text(re.compile(r"Time left 2:5\d:\d\d"))
    tv.context.set_offline(True)
    expect(tv.locator("#board-state")).to_have_text("Reconnecting…")
    walters = play_by_script(server, walter, "f" * 8)
    play_by_script(server, doris, "7" + "f" * 9)
    play_by_script(server, len_, "f" * 9)
    tv.context.set_offline(False)
    expect(tv.get_by_role("list", name="Finished").get_by_role("listitem")).to_have_count(3)
    tv.reload()
    expect(tv.get_by_role("list", name="On the course")).to_contain_text("Alan Tablet")
    assert not CARD.search(tv.content())
    assert TablePage(tv).violations() == []
    expect(olive.get_by_role("region", name="Done").get_by_role("listitem")).to_have_count(3)
    tap(olive, "Extend 15 min")
    expect(tv.locator(".clock")).to_have_text(re.compile(r"Time left 3:1\d:\d\d"))

    # The podium.
    tap(olive, "Close now")
    for position, name in enumerate(["Walter", "Doris Day", "Late Len"], start=1):
        expect(tv.locator(f".step-{position}")).to_contain_text(name)
    delay = "(step) => parseFloat(getComputedStyle(step).animationDelay)"
    delays = [tv.locator(f".step-{position} .block").evaluate(delay) for position in (3, 2, 1)]
    assert delays[0] < delays[1] < delays[2]
    tv.emulate_media(reduced_motion="reduce")
    assert tv.evaluate("document.getAnimations().length") == 0
    expect(tv.get_by_role("region", name="Results")).to_contain_text(re.compile("NR.*Alan Tablet"))
    assert TablePage(tv).violations() == []
    walter.goto(f"/events/{event}/card")
    assert f"/rounds/{walters}" in walter.url
    expect(olive.locator("#winners")).to_contain_text("Walter")
    with glimpsing(olive, "button", "^Copied$"):
        tap(olive, "Copy the text for a chat")
    expect(olive.locator("#chat-text")).to_have_value(re.compile("1. .?Walter"))
    olive.get_by_role("link", name="Sheet for the noticeboard").click()
    expect(olive.locator(".step-1")).to_contain_text("Walter")
    assert new_page(server).goto(door).status == 404


def test_a_latecomer_to_an_ordinary_event_goes_to_the_table_at_the_organisers_yes(server, new_page):
    club = LiveClub(server)
    club.event()
    olive = sign_in(new_page(server), club.organiser)
    olive.goto("/about")
    len_ = scan(new_page, server, f"/join/{club.invite}", "Len")
    expect(len_.get_by_text("an organiser has to let you in")).to_be_visible()
    expect(olive.locator("#banners")).to_contain_text("Len")
    tap(olive, "Let play")
    TablePage(len_).ready()


def test_a_new_club_is_two_forms_and_three_taps_from_its_big_screen(server, new_page):
    page = new_page(server, **DESKTOP)
    page.goto("/clubs/new")
    for field, typed in {"name": "Nora", "username": "nora", "password": PASSWORD}.items():
        page.locator(f"main [name={field}]").fill(typed)
    page.keyboard.press("Enter")
    tap(page, "I have kept it")
    page.get_by_role("heading", name="Found a club").wait_for()
    page.locator("main [name=name]").fill("Newtown")
    page.keyboard.press("Enter")
    tap(page, "Start club night")
    page.get_by_role("link", name="Big screen").click()
    expect(page.get_by_role("heading", name="Newtown")).to_be_visible()
    expect(page.get_by_text("Scan to join and play")).to_be_visible()


def test_the_screen_pages_itself_through_200_names(server, new_page):
    club = LiveClub(server)
    event = club.event(walk_ins=True)
    in_shell(
        server,
        f"event = Event.objects.get(competition__code={event!r});"
        "event.admitted.add(*Member.objects.bulk_create("
        "Member(club=event.club, name=f'Member {n}', name_key=n) for n in range(200)))",
    )
    tv = sign_in(new_page(server, reduced_motion="reduce", **DESKTOP), club.organiser)
    tv.clock.install()
    tv.goto(f"/events/{event}/screen")
    pages, seen = tv.locator(".page-of"), set()
    expect(pages).to_have_text(re.compile(r"1 / \d"))
    in_view = """(list) => [...list.children].filter((name) => {
        const [box, own] = [list.getBoundingClientRect(), name.getBoundingClientRect()];
        return own.left > box.left - 2 && own.right < box.right + 2 && own.bottom <= box.bottom;
    }).map((name) => name.textContent)"""
    for _page in range(int(pages.inner_text().split()[-1])):
        seen.update(tv.get_by_role("list", name="Here").evaluate(in_view))
        tv.clock.fast_forward(7000)
    assert len(seen) == 200
    tap(tv, "Pause")
    held = pages.inner_text()
    tv.clock.fast_forward(7000)
    assert pages.inner_text() == held
