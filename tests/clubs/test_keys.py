"""The key under each board, which explains the shorthand that the board uses."""

import re

import pytest

from clubs.events import entries
from tests.support import builders as make
from tests.support.builders import signed_in

pytestmark = pytest.mark.django_db


def terms(page):
    key = page.text.partition('class="key"')[2].partition("</details>")[0]
    return re.findall(r"<dt><bdi>(.*?)</bdi>", key)


@pytest.mark.parametrize(
    ("format_", "board", "expected"),
    [
        ("stroke", "gross", ["-2, E, +3", "T2", "Gross"]),
        ("stableford", "net", ["Stableford", "T2", "Gross", "Net", "Handicap"]),
        ("stroke", "skins", ["Skins", "T2", "Gross"]),
    ],
)
def test_each_board_explains_its_own_terms(format_, board, expected):
    olive = make.club()
    event = make.event(olive, format=format_, skins=True)
    page = signed_in(olive.player).get(f"{event.get_absolute_url()}?board={board}")
    assert terms(page) == expected
    assert ("Two rings" in page.text) == (board != "skins")


def test_a_public_board_spells_out_a_status_and_keeps_the_reason(client):
    olive = make.club()
    ann, event = make.member(olive, "Ann"), make.event(olive)
    card = make.score(entries.start(ann, event), [5] * 9)
    organiser, address = signed_in(olive.player), event.get_absolute_url()
    organiser.post(f"{address}disqualify/{card.pk}", {"reason": "A private reason"})
    organiser.post(f"{address}publish")
    event.refresh_from_db()
    page = client.get(f"/results/{event.public}")
    assert "<small>Disqualified</small>" in page.text
    assert "A private reason" not in page.text
    assert terms(page) == ["-2, E, +3", "T2", "Gross"]
