"""A secretary's list becomes slips, which are read back from the paper."""

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.support.clubs import LiveClub
from tests.support.table_page import sign_in

NAMES = [f"Łukasz Wałęsa {letter}" for letter in "ABCDEFGHIJKLMNOP"]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_printed_slip_scans_and_lets_its_member_in(server, new_page, paper):
    club, page = LiveClub(server), new_page(server)
    cookies = club.organiser.browser().cookies
    page.context.add_cookies(
        [{"name": k, "value": v, "url": server.url} for k, v in cookies.items()]
    )
    page.goto(f"/clubs/{club.code}/roster")
    listed = "\n".join(["Zawodnik", *NAMES]).encode("cp1250")
    page.set_input_files("[name=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": listed})
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Encoding").select_option("cp1250")
    expect(page.get_by_role("rowheader", name=NAMES[0])).to_be_visible()
    with page.expect_navigation():
        page.get_by_label("Header row").select_option("1")
    page.get_by_role("button", name="Add 16 members").click()
    expect(page.get_by_text("Added 16 members.")).to_be_visible()
    page.wait_for_load_state()
    links = page.locator(".slip code").all_inner_texts()

    sheets = list(pypdfium2.PdfDocument(page.pdf(format=paper)))
    pictures = [sheet.render(scale=2).to_numpy() for sheet in sheets]
    scanned = [code.text for picture in pictures for code in zxingcpp.read_barcodes(picture)]
    assert (len(sheets), len(links), sorted(scanned)) == (2, 16, sorted(links))
    assert sheets[0].get_textpage().get_text_range().startswith(NAMES[0])

    phone = new_page(server)
    phone.goto(links[3])
    phone.get_by_role("button", name=f"Continue as {NAMES[3]}").click()
    expect(phone.get_by_text(f"You are {NAMES[3]} here.")).to_be_visible()


def test_a_list_larger_than_other_forms_is_added_with_its_handicaps(server, new_page):
    club, page = LiveClub(server), new_page(server)
    sign_in(page, club.organiser)
    page.goto(f"/clubs/{club.code}/roster")
    # Each letter is nine bytes in a form that is not multipart.
    rows = [f"{'李' * 35} {number};+1,5" for number in range(220)]
    page.fill("[name=names]", "\n".join(["Name;Handicap", *rows]))
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Use column B").check()
    page.get_by_role("button", name="Add 220 members").click()
    expect(page.get_by_text("Added 220 members.")).to_be_visible()
    assert page.request.get(f"/clubs/{club.code}/handicaps.csv").text().count(",-1.5,") == 220
