"""Dates that the browser writes, in its own zone."""

WRITTEN = """async (days) => {
  const site = document.querySelector("script[src*='common/site']").src;
  const { showLocalTimes } = await import(new URL("times.js", site));
  const root = document.createElement("p");
  for (const day of days) root.innerHTML += `<time data-local=date datetime=${day}T12:00></time>`;
  showLocalTimes(root);
  return [...root.children].map((time) => time.textContent);
}"""


def test_french_has_its_first_of_the_month(server, new_page):
    page = new_page(server, locale="fr-FR", service_workers="block")
    page.goto("/about")
    written = page.evaluate(WRITTEN, ["2027-01-01", "2027-01-11"])
    assert written == ["1er janv. 2027", "11 janv. 2027"]
