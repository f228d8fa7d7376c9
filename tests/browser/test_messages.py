"""The mark on an open page, the offer of push, and a notification."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import push
from tests.support.server import Table
from tests.support.services import wait_until

pytestmark = pytest.mark.whole_browser

# The browser's own would call its maker's push service.
SUBSCRIBE = """{
  const made = { endpoint: %(it)s.endpoint, toJSON: () => (%(it)s) };
  PushManager.prototype.subscribe = async (options) => {
    localStorage.keyLength = options.applicationServerKey.length;
    return made;
  };
  PushManager.prototype.getSubscription = async () => (localStorage.keyLength ? made : null);
}"""
# No script can tap the system's notification, and only a real tap may open a window.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    const tap = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  });
}"""
# Chromium forgets a notification that is asked for between its being stored and its being shown.
COUNT_SHOWINGS = """() => {
  const show = registration.showNotification.bind(registration);
  self.showings = 0;
  registration.showNotification = (...details) => show(...details).then(() => showings++);
}"""
SHOWN = "async () => (await registration.getNotifications()).map((each) => each.body)"


def joins(server, page):
    mum = server.player("Mum", account=True)
    group = mum.post("/groups", name="The Lees", holes=3)
    page.goto(f"/g/{group['invite']}")
    page.get_by_label("Your name").fill("Dad")
    # Without teeing off, so that there is still something to nudge him about.
    page.locator("form.tee").evaluate("(form) => form.submit()")
    page.wait_for_url("**/groups/**")
    return mum, f"/groups/{group['code']}/"


def test_a_nudge_reaches_an_open_page_and_push_is_offered_after_playing(server, new_page):
    page = new_page(server, permissions=["notifications"])
    page.add_init_script(SUBSCRIBE % {"it": json.dumps(push.Browser().subscription)})
    mum, home = joins(server, page)
    offer, mark = page.get_by_role("button", name="Tell me when"), page.locator("#inbox-mark b")
    expect(offer).to_be_hidden()
    dad = page.locator("body").get_attribute("data-viewer")
    day = page.locator("[data-day]").get_attribute("data-day")
    mum.browser().submit(f"{home}nudge/{dad}", date=day)
    expect(mark).to_have_text("1")
    mark.click()
    page.get_by_role("link", name="A nudge from").click()
    page.wait_for_url(f"**{home}")
    expect(mark).to_be_hidden()

    page.get_by_role("button", name="Play").click()
    page.wait_for_url("**/rounds/**")
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    path = f"/ws/v1/rounds/{page.url.rstrip('/').rpartition('/')[2]}"
    page.goto("/about")
    with Table(server.socket(path, Cookie=cookies, Origin=server.url)) as table:
        table.play_holes(3, "queens")
    page.goto("/")
    offer.click()
    expect(page.get_by_text("This device will tell you")).to_be_visible()
    assert page.evaluate("localStorage.keyLength") == "65"
    page.goto("/account/#messages")
    page.get_by_role("button", name="Turn off").click()
    expect(page.get_by_role("button", name="Tell me on this device")).to_be_visible()


def test_an_iphone_is_told_to_add_the_icon_first(server, new_page):
    page = new_page(server, service_workers="block")
    page.add_init_script("delete window.PushManager; navigator.standalone = false")
    joins(server, page)
    page.goto("/account/#messages")
    page.locator("summary", has_text="Tell me on this device").click()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()


def test_a_push_shows_a_notification_and_a_tap_opens_its_page(server, new_page):
    page = new_page(server, permissions=["notifications"])
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    page.goto("/about")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    (worker,) = page.context.service_workers
    worker.evaluate(COUNT_SHOWINGS)
    for count, text in enumerate(["Medal is open.", "Medal closes soon."], start=1):
        data = json.dumps({"text": text, "url": "/events/medal/", "topic": "same"})
        pushed = {"origin": server.url, "registrationId": found[-1]["registrationId"], "data": data}
        devtools.send("ServiceWorker.deliverPushMessage", pushed)
        wait_until(lambda count=count: worker.evaluate("showings") == count, "the notification")
        assert worker.evaluate(SHOWN) == [text]
    assert worker.evaluate(TAP) == f"{server.url}/events/medal/"
