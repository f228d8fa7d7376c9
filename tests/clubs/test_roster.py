import io
import re
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from clubs.roster.rows import MAX_BYTES
from common.errors import Refusal
from tests.support import builders as make
from tests.support import roster
from tests.support.builders import signed_in, text

NAMES = ["Zoë Müller", "Seán O’Neil", "Ann van Dyke"]
TABLE = [
    ["No", "Name", "Email"],
    *([str(n), name, "a@example.org"] for n, name in enumerate(NAMES, 1)),
]


def plain(message):
    return re.sub("[\u2068\u2069]", "", message)


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_a_table_is_saved(delimiter, encoding, line_end):
    data = line_end.join(delimiter.join(row) for row in TABLE).encode(encoding)
    assert roster.from_file(data).names == NAMES


@pytest.mark.parametrize(
    "typed",
    [
        "Zoë Müller\n\n  Seán   O’Neil \nAnn van Dyke\n\n",
        "Zoë Müller, Seán O’Neil, Ann van Dyke",
        "#1 Zoë Müller\n#2 Seán O’Neil\nAnn van Dyke",
        "1. Zoë Müller\n2. Seán O’Neil\n3. Ann van Dyke",
        "Heath Golf Club\n\nZoë Müller\nSeán O’Neil\nAnn van Dyke",
        "Members\nPlayer\nZoë Müller\nSeán O’Neil\nAnn van Dyke",
        "Our lot;;\nSurname;First name;Hcp\nMüller;Zoë;3,5\n;;\nO’Neil;Seán;\nvan Dyke;Ann;7",
        'sep=;\n"NAME "\n"Zoë Müller"\nSeán O’Neil\nNAME\nAnn van Dyke',
        "Zoë,Müller\nSeán,O’Neil\nAnn,van Dyke",
        "Zoë Müller, z@example.org, 12\nSeán O’Neil, s@example.org, 3\nAnn van Dyke,,",
        "7\tZoë\tMüller\n8\tSeán\tO’Neil\n9\tAnn\tvan Dyke",
        "Member,Full name,Club name\n1,Zoë Müller,Heath\n2,Seán O’Neil,Heath\n3,Ann van Dyke,Heath",
    ],
)
def test_however_a_list_is_laid_out(typed):
    assert roster.from_text(typed).names == NAMES


@pytest.mark.parametrize(
    "typed",
    ["Lee, Ann\nRay, Bob", "Name\nLee, Ann\nRay, Bob", 'Name,Hcp\n"Lee, Ann",1\n"Ray, Bob",2'],
)
def test_a_comma_inside_a_name_is_kept(typed):
    assert roster.from_text(typed).names == ["Lee, Ann", "Ray, Bob"]


def test_a_workbook_with_a_title_a_margin_and_a_sheet_of_notes():
    rows = [["Heath 2026"], [], *([None, *row] for row in TABLE)]
    read = roster.from_file(workbook([["Remember the trophy"]], rows))
    assert read.names == NAMES
    assert list(map(plain, read.notes)) == [
        "Row 1 was taken as a title: “Heath 2026”.",
        "Row 3 was taken as the header: “No, Name, Email”.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Name\nAnn Lee\n\nann  LEE", "Row 4: Ann Lee is also on row 2"),
        (b"Name,Hcp\nAnn,1\n,2", "Row 3: The name is empty"),
        (b"Name,Hcp\nLee, Ann,1", "Row 2: It has more cells than the header"),
        (b'Name\n"Ann\nBob\nCy', "Row 2: The name runs over more than one line"),
        (b"Name\nann@example.org", "Row 2: .* does not look like a name"),
        (b"Name\n" + b"x" * 41, "Row 2: “x+…” is too long"),
        (b"Ann Lee\nTom, Dick, Harry\nBob Ray", "Row 2: “Tom, Dick, Harry” holds more"),
        (b"Ann Lee\nFay Wu 07700 900123 Al\nReserves:", "Row 2: “Fay Wu.*\nRow 3: “Reserves:”"),
        (b"Ann Lee,Gold\nBob Ray,Silver", "Row 1 has words in more than one column"),
        (b"Wer,Score\nAnn Lee,3\nBob Ray,4", "Row 1 looks like a header"),
        (b"Name,Name\nAnn,Bob", "Row 1 has two name columns"),
        (b"Name\nZo\xc3\xab\nSe\xe1n", "(?s)Row 2: A letter of “ZoÃ«”.*Windows-1252"),
        (b"", "no names"),
        (b"Name\n", "no names"),
        (b"\xd0\xcf\x11\xe0 old", "old .xls"),
        (b"PK\x03\x04 broken", "cannot be read as an Excel workbook"),
        (b"\x89PNG\r\n\x1a\n\x01\x02", "not text"),
        (workbook(TABLE, TABLE), "could both be the roster"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_ambiguous_names_the_row_and_the_cause(data, cause):
    with pytest.raises(Refusal) as refused:
        roster.from_file(data)
    assert re.search(cause, plain(refused.value.message))


def test_the_limits():
    lines = ["Name", *(f"Member {number}" for number in range(5001))]
    assert len(roster.from_text("\n".join(lines[:-1])).names) == 5000
    with pytest.raises(Refusal, match="at most 5,000 rows"):
        roster.from_text("\n".join(lines))
    with pytest.raises(Refusal, match="at most 2 MB"):
        roster.from_file(b"x" * (MAX_BYTES + 1))
    packed = io.BytesIO(workbook(TABLE))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", b" " * MAX_BYTES)
    with pytest.raises(Refusal, match="2 MB once unpacked"):
        roster.from_file(packed.getvalue())


def test_the_command_prints_what_would_be_imported(tmp_path, capsys):
    (tmp_path / "members.xlsx").write_bytes(workbook(TABLE))
    call_command("roster", tmp_path / "members.xlsx")
    assert capsys.readouterr().out.splitlines() == NAMES
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("roster", tmp_path / "missing.csv")


@pytest.mark.django_db
def test_a_preview_imports_nothing_and_confirming_gives_each_new_name_a_slip():
    olive = make.club()
    client, url = signed_in(olive.player), f"/clubs/{olive.club.code}/roster"
    assert "1 row will be left out" in text(client.post(url, {"names": "Ann\nann"}))
    preview = client.post(
        url, {"file": SimpleUploadedFile("a.xlsx", workbook([*TABLE, [4, "OLIVE"]]))}
    )
    assert (preview.context["new"], preview.context["known"]) == (NAMES, {"OLIVE": "Olive"})
    assert olive.club.members.count() == 1
    for _ in range(2):
        slips = client.post(url, {"names": preview.context["names"], "confirmed": "1"}, follow=True)
    assert text(slips).count('aria-label="QR code"') == 3
    assert len({link for _, link in slips.context["slips"]}) == 3


def test_one_comma_in_a_plain_list_makes_no_column():
    typed = "Ann Lee\nvan Dyke, John\nBob Ray"
    assert roster.from_text(typed).names == typed.splitlines()
