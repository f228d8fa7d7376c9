"""Dates that the browser writes, in its own zone."""

from playwright.sync_api import expect


def test_french_has_its_first_of_the_month(server, new_page):
    times = [f"<time data-local=date datetime=2027-01-{day}T12:00></time>" for day in ("01", "11")]
    about = server.http.get("/about?language=fr").text.replace("<h1", f"{''.join(times)}<h1", 1)
    page = new_page(server, locale="fr-FR", service_workers="block")
    page.route("**/about", lambda route: route.fulfill(body=about, content_type="text/html"))
    page.goto("/about")
    expect(page.locator("time")).to_have_text(["1er janv. 2027", "11 janv. 2027"])
