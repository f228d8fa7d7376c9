"""Each download, opened as a spreadsheet would open it."""

import io
import re
import tracemalloc
import zipfile
from datetime import datetime, timedelta
from decimal import Decimal

import openpyxl
import pytest
from django.utils.html import strip_tags

from clubs.club import notices
from clubs.contests import managing
from clubs.handicaps import records
from clubs.knockouts import planning
from clubs.members import joining, removal
from clubs.seasons import planning as seasons
from common.ui.workbooks import Sheet, workbook_download
from golfengine import Rules
from tests.support import builders as make
from tests.support import roster
from tests.support.builders import csv_table, signed_in, text, totalling

FORMULA = '=HYPERLINK("x","Ann")'


@pytest.fixture
def olive(db, clock):
    olive = make.club("Heath/Dunes")
    records.set_starting(olive, make.member(olive, "Zoë Müller"), Rules.QUEENS, Decimal("-2.4"))
    records.set_starting(olive, olive, Rules.WRAP, Decimal("12.5"))
    removal.remove(olive, make.member(olive, "Gone"))
    joining.add_roster(olive, ["Lee, Ann"])
    return olive


def get(member, path):
    return signed_in(member.player).get(member.club.get_absolute_url() + path)


def opened(response):
    book = openpyxl.load_workbook(io.BytesIO(response.getvalue()))
    return {tab.title: list(tab.values) for tab in book}


def test_the_members_csv_is_a_roster_and_holds_no_links(olive):
    assert [list(row.values()) for row in csv_table(get(olive, "members.csv"))] == [
        ["Lee, Ann", "Link not used yet", "2026-10-01"],
        ["Olive", "Organiser", "2026-10-01"],
        ["Zoë Müller", "Member", "2026-10-01"],
    ]
    saved = get(olive, "members.csv").getvalue()
    assert roster.from_file(saved).names == ["Lee, Ann", "Olive", "Zoë Müller"]
    make.member(olive, FORMULA)
    assert csv_table(get(olive, "members.csv"))[0]["Name"] == f"'{FORMULA}"


def test_a_plus_handicap_is_a_negative_number_in_a_file_and_has_its_plus_on_paper(olive):
    first, second, _ = csv_table(get(olive, "handicaps.csv"))
    assert first == {"Name": "Zoë Müller", "Cards": "0", "Handicap": "-2.4", "Plays off": "-2"}
    assert second["Handicap"] == ""
    assert csv_table(get(olive, "handicaps.csv?rules=wrap"))[0]["Handicap"] == "12.5"
    assert "<td>+2.4</td><td>+2</td>" in text(get(olive, "handicaps/print"))
    assert "<td>Organiser</td><td>1 Oct 2026</td>" in text(get(olive, "members/print"))


def test_the_workbook_holds_the_whole_club_and_no_formula(olive):
    make.member(olive, FORMULA)
    notices.post(olive, "=1+1\nTea")
    tabs = opened(get(olive, "club.xlsx"))
    assert tabs["Members"][2] == (FORMULA, "Member", datetime.fromisoformat("2026-10-01"))
    assert tabs["Handicaps, Queens"][2] == ("Zoë Müller", 0, -2.4, -2)
    assert (tabs["Handicaps, Wrap"][2][2], "Handicaps, Strict" in tabs) == (12.5, False)
    # On the club's clocks, which are an hour ahead in October.
    posted, *notice = tabs["Notices"][2]
    assert (f"{posted:%F %H}", *notice) == ("2026-10-01 13", "Olive", "=1+1\nTea")
    assert tabs["Log"][3][1] == f"{FORMULA} joined"
    with zipfile.ZipFile(io.BytesIO(get(olive, "club.xlsx").getvalue())) as archive:
        assert not any(b"<f>" in archive.read(part) for part in archive.namelist())
    assert olive.club.members.get(name="Lee, Ann").link not in str(tabs)


def test_the_workbook_has_every_board(olive, clock):
    ann = make.member(olive, FORMULA)
    event = make.event(olive, name="=Medal", skins=True)
    for member, total in ((ann, 44), (olive, 50)):
        make.enter(member, event, totalling(total))
    planning.create(olive, make.terms(name="Cup", hours=9), [olive, ann], 1)
    clock.shift(timedelta(hours=3))
    tabs = {rows[0][0]: rows[1:] for rows in opened(get(olive, "club.xlsx")).values()}
    assert {"Cup: Match play, gross", "=Medal: Skins, gross"} <= set(tabs)
    headings, winner, *_ = next(rows for title, rows in tabs.items() if title.startswith("=Medal"))
    assert winner[:3] == (1, None, FORMULA)
    assert winner[headings.index("Total")] == 44


def test_a_club_is_downloaded_at_most_ten_times_an_hour(olive, settings):
    settings.RATE_LIMITS = True
    assert [get(olive, "club.xlsx").status_code for _ in range(11)] == [200] * 10 + [429]


def test_any_title_makes_a_tab_that_excel_accepts_and_text_stays_text(rf):
    titles = ["Cup: A/B [1]?", "'Tis'", "???", "History", "x" * 60, "X" * 60, "🙂" * 20, "=1"]
    sheets = [Sheet(title, ["=A1"], [["#REF!", "007", "a\uffffb", None, 3]]) for title in titles]
    sent = workbook_download(rf.get("/"), "a.xlsx", sheets)
    book = openpyxl.load_workbook(io.BytesIO(sent.getvalue()))
    cut = ["x" * 31, "X" * 27 + " (2)", "🙂" * 15]
    assert book.sheetnames == ["Cup A B 1", "Tis", "-", "History (2)", *cut, "=1"]
    assert [tab["A1"].value for tab in book] == titles
    tab = book["=1"]
    assert [cell.value for cell in tab[3]] == ["#REF!", "007", "ab", None, 3]
    assert {tab[place].data_type for place in ("A1", "A2", "A3", "B3")} == {"s"}


def test_a_workbook_keeps_wide_rows_times_and_awkward_text(rf):
    moment = datetime.fromisoformat("2026-10-01 23:59:58+13:00")
    texts = [" <a> & b ", "x" * 40_000, "a", "-1"]
    rows = [list(range(703)), [moment, moment.date(), Decimal("-2.4"), 0.5], texts]
    sent = workbook_download(rf.get("/"), "a.xlsx", [Sheet("A & <B>", ["Name"], rows)])
    tab = openpyxl.load_workbook(io.BytesIO(sent.getvalue()))["A & <B>"]
    numbers, figures, words = tab.iter_rows(min_row=3, values_only=True)
    assert list(numbers) == rows[0]
    assert [str(each) for each in figures[:4]] == [
        *("2026-10-01 23:59:58", "2026-10-01 00:00:00", "-2.4", "0.5")
    ]
    assert list(words[:4]) == [texts[0], "x" * 32_767, *texts[2:]]
    assert (tab["A2"].font.b, tab["A3"].font.b, tab.freeze_panes) == (True, False, "A3")
    assert (tab["C5"].quotePrefix, tab["D5"].quotePrefix) == (False, True)


def test_a_workbook_is_written_in_memory_that_does_not_grow(rf):
    def peak(count):
        rows = ([f"Member {number}", number**3] for number in range(count))
        tracemalloc.start()
        try:
            sent = workbook_download(rf.get("/"), "a.xlsx", [Sheet("A", ["Name"], rows)])
            assert sum(map(len, sent)) > count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(10_000) < peak(2_000) + 50_000


def test_a_season_on_paper_in_a_file_and_in_the_workbook(olive, clock):
    terms = make.terms(name="The Wednesday winter league")
    season = seasons.create_series(olive, terms, 15, best=13)
    for week in season.events.in_order():
        clock.move_to(week.competition.opens + timedelta(minutes=1))
        make.enter(olive, week, totalling(45))
    clock.shift(timedelta(days=1))
    client, url = signed_in(olive.player), season.get_absolute_url()
    tables = text(client.get(f"{url}print")).split("<table")[1:]
    weeks = [list(map(int, re.findall(r">Week (\d+)<", table))) for table in tables]
    assert weeks == [list(range(1, 14)), [14, 15]]
    (row,) = csv_table(client.get(f"{url}results.csv"))
    dropped = re.findall(r"Week \d+", row["Note"].removeprefix("Dropped: "))
    assert (row["Points"], [row[week] for week in dropped]) == ("6500", ["500", "500"])
    tabs = list(opened(get(olive, "club.xlsx")))
    assert sum(tab.endswith(("week 12 Gross", "week 13 Gross")) for tab in tabs) == 2
    assert not [tab for tab in tabs if tab.endswith(")")]


def test_a_public_net_board_says_what_parted_two_equal_scores(olive, clock):
    event, zoe = make.event(olive, net=True), olive.club.members.get(name="Zoë Müller")
    for member in (olive, zoe):
        records.set_starting(olive, member, Rules.QUEENS, Decimal(9))
    make.enter(olive, event, [*[32] * 8, 31])
    make.enter(zoe, event, [31, *[32] * 8])
    clock.shift(timedelta(hours=3))
    managing.publish(olive, event, on=True)
    page = strip_tags(text(signed_in(make.guest()).get(f"/results/{event.public}")))
    assert re.search(r"Olive\s*ahead on the last six.*278.*Zoë.*278", page, re.DOTALL)
