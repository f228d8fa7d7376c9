"""What only a browser does to a form: Back, a reload, and a tap that abandons the one before."""

import re
import uuid

from playwright.sync_api import expect

from tests.support.server import PASSWORD


def test_sign_up_tapped_twice_and_reloaded_shows_one_whole_code(server, new_page):
    page = new_page(server, viewport={"width": 320, "height": 568})
    page.goto("/signup")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Username").fill(uuid.uuid4().hex)
    page.get_by_label("Password").fill(PASSWORD)
    # The first tap arrives, but nothing of its answer reaches the browser.
    lost = page.evaluate(
        "new URLSearchParams(new FormData(document.querySelector('form.panel'))).toString()"
    )
    cookies = "; ".join(f"{c['name']}={c['value']}" for c in page.context.cookies())
    headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
    first = server.http.post("/signup", content=lost, headers=headers)
    login = "".join(f"; {name}={value}" for name, value in first.cookies.items())
    first = server.http.get(first.headers["Location"], headers={"Cookie": cookies + login})
    server.http.cookies.clear()
    page.get_by_role("button", name="Make my account").click()
    code = page.get_by_label("Recovery code")
    expect(code).to_have_value(re.search(r'id="code" value="([\w-]+)', first.text)[1])
    shown = code.input_value()
    assert code.evaluate("field => field.scrollWidth <= field.clientWidth")
    page.reload()
    expect(code).to_have_value(shown)


def test_back_then_the_same_button_leads_to_the_same_course_but_a_fresh_visit_to_a_new_one(
    server, new_page
):
    page = new_page(server)

    def make():
        page.locator("form .button.primary").first.click()
        page.wait_for_url("**/c/*")
        return page.url

    page.goto("/new")
    first = make()
    page.go_back()
    assert make() == first
    page.goto("/new")
    assert make() != first


def test_a_newcomer_who_goes_back_starts_no_second_group(server, new_page):
    page = new_page(server)

    def start():
        page.get_by_role("button", name="Start the group").click()
        expect(page.get_by_role("heading", name="The Smiths")).to_be_visible()
        return page.url

    page.goto("/groups/new")
    page.get_by_label("The group’s name").fill("The Smiths")
    page.get_by_label("Your name").fill("Ann")
    first = start()
    page.go_back()
    expect(page.get_by_label("Your name")).to_have_count(0)
    assert start() == first


def test_a_home_page_left_open_overnight_fetches_the_new_day(server, new_page):
    page = new_page(server)
    page.clock.install()
    page.goto("/")
    with page.expect_navigation():
        page.clock.fast_forward("25:00:00")
