"""Tables that a list of words would misread: each gives whole names, or asks."""

import io
import random
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from clubs.roster import rows, texts
from common.errors import Refusal
from tests.clubs.test_roster import plain, workbook
from tests.support import builders as make
from tests.support import roster
from tests.support.builders import signed_in, text

ANN_AND_BOB = ["Ann Lee", "Bob Ray"]


def lines(table):
    return table.replace(" / ", "\n")


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("Ann,Lee / Bob,Ray / Gus,Player / Dee,Moss", [*ANN_AND_BOB, "Gus Player", "Dee Moss"]),
        ("Ann,Lee / Bob,Ray / Gus,Last / Dee,Moss", [*ANN_AND_BOB, "Gus Last", "Dee Moss"]),
        ("Ann,Lee / Gus,Player", ["Ann Lee", "Gus Player"]),
        ("Spring outing / Who is coming / Golfer / Ann Lee / Bob Ray", ANN_AND_BOB),
        ("Name,First,Second,Third / Ann Lee,2,0,1", ["Ann Lee"]),
        ("Name,Family,Junior / Ann Lee,Yes,No", ["Ann Lee"]),
        ("Name,Surname / Ann Lee,Lee / Bob Ray,Ray", ANN_AND_BOB),
        ("Name,Surname / Mary Ann,Lee", ["Mary Ann Lee"]),
        (
            "Voornaam;Tussenvoegsel;Achternaam / Jan;van der;Berg / Ann;;Lee",
            ["Jan van der Berg", "Ann Lee"],
        ),
        ("Nome;Sobrenome / Ann;Lee / Bob;Ray", ANN_AND_BOB),
        ("Imię;Nazwisko / Ann;Lee / Bob;Ray", ANN_AND_BOB),
        (
            "Mitgliederliste / Anrede;Name;Vorname;Hcp / Frau;Lee;Ann;1,5 / Herr;Ray;Bob;3",
            ANN_AND_BOB,
        ),
        ("Vor- und Nachname;Telefon / Ann Lee;1 / Bob Ray;2", ANN_AND_BOB),
        ("Mannschaft;Spielername / Rot;Ann Lee / Blau;Bob Ray", ANN_AND_BOB),
        ("Mitglieder / Ann Lee / Bob Ray", ANN_AND_BOB),
        ("Nombre;Primer apellido / Ana;Ruiz", ["Ana Ruiz"]),
        ("Apellido 1;Apellido 2;Nombre / Ruiz;Peña;Ana / Ray;;Bob", ["Ana Ruiz Peña", "Bob Ray"]),
        ("Nombre del equipo;Nombre del jugador / Rojo;Ann Lee / Azul;Bob Ray", ANN_AND_BOB),
        ("Nombre;Función / Ana;Socia / Bob;Organizador", ["Ana", "Bob"]),
        ("Civilité;Nom du joueur;Prénom du joueur / Mme;Lee;Ann / M.;Ray;Bob", ANN_AND_BOB),
        ("Nom et prénom;Index / Ann Lee;12,5 / Bob Ray;3", ANN_AND_BOB),
        ("Liste des adhérents / Ann Lee / Bob Ray", ANN_AND_BOB),
        ("Student first name,Student last name / Ann,Lee / Bob,Ray", ANN_AND_BOB),
        ("Your name / Ann Lee / Bob Ray", ANN_AND_BOB),
        ("Participant / Ann Lee / Bob Ray", ANN_AND_BOB),
        ("Student Name / Ann Lee / Bob Ray", ANN_AND_BOB),
        ("Timestamp,What is your name?,Team name / 1,Ann Lee,Red / 2,Bob Ray,Blue", ANN_AND_BOB),
        ("Name,Hcp / Ann Lee,3,paid late / Bob Ray,4", ANN_AND_BOB),
        ("Hcp,Name / 3,Ann Lee,paid late / 4,Bob Ray", ANN_AND_BOB),
        ("First,Last / Ann,Lee,paid / Bob,Ray", ANN_AND_BOB),
        ("Name, / Ann Lee,paid late / Bob Ray,", ANN_AND_BOB),
        ("Name / Ann Lee,paid / Bob Ray", ANN_AND_BOB),
        ("Ann Lee;paid / Bob Ray", ANN_AND_BOB),
        ("Ann Lee,, / Bob Ray,,", ANN_AND_BOB),
        ("First,Last / Julius,No / Malcolm,X", ["Julius No", "Malcolm X"]),
        ("Golfer,Caddie name / Ann Lee,Pat Doe / Bob Ray,Sam Poe", ANN_AND_BOB),
        ("Name,Colour / Ann,Red / Bob,Blue", ["Ann", "Bob"]),
        ("Team,Player / Red,Ann Lee / Blue,Bob Ray", ANN_AND_BOB),
        ("First name,Middle name,Last name / Ann,May,Lee / Bob,,Ray", ANN_AND_BOB),
    ],
)
def test_whole_names_and_nothing_else(table, names):
    assert roster.from_text(lines(table)).names == names


@pytest.mark.parametrize(
    "table",
    [
        "Ann Lee,Member / Bob Ray,Guest",
        "Ann Lee,Member / Bob Ray,Life Member",
        "Gus,Player / Ann,Lee",
        "Gus,Last / Ann,Lee",
        "Surname,Initials / Lee,A / Ray,B",
        "Surname,Preferred name / Lee,Ann / Ray,Bob",
        "Name,Rufname / Lee,Ann / Ray,Bob",
        "Name,Family / Ann Lee,Smiths",
        "Voornaam;tv;Achternaam / Jan;van der;Berg",
        "Nombre;Apellido de casada / Ana;Ruiz",
    ],
)
def test_where_it_must_ask_the_command_says_what_to_choose(table, tmp_path):
    (tmp_path / "list.csv").write_text(lines(table))
    with pytest.raises(CommandError, match=r"Choose .* the header row and the name columns"):
        call_command("roster", tmp_path / "list.csv")


def test_a_cell_or_an_address_that_is_passed_over_is_named():
    for typed, left in (
        ("Ann Lee,paid\nBob Ray", "paid"),
        ("Ann Lee, a@b.org, Bob Ray", "a@b.org"),
    ):
        read = roster.from_text(typed)
        assert read.names == ANN_AND_BOB
        assert list(map(plain, read.notes)) == [f"Row 1: “{left}” was not taken as a name."]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Łukasz Wałęsa", "cp1250"), ("Иван Петров", "cp1251"), ("Zoë Müller", "mac_roman")],
)
def test_the_command_says_that_it_assumed_windows_1252(name, encoding, tmp_path, capsys):
    path = tmp_path / "list.csv"
    path.write_bytes(name.encode(encoding))
    call_command("roster", path)
    assert re.search("Windows-1252.*--encoding", capsys.readouterr().err)
    call_command("roster", path, "--encoding", encoding)
    assert capsys.readouterr() == (f"{name}\n", "")
    with pytest.raises(CommandError, match="no text encoding called zip"):
        call_command("roster", path, "--encoding", "zip")


def test_short_lists_are_read_in_the_encoding_that_they_were_saved_in():
    pool = ["José Ñúñez", "Zoë Müller", "Éé", "Åsa Öberg", "Иван Петров", "李雷", "Ann 🙂"]
    chance = random.Random(1)
    for _ in range(40):
        names = chance.sample(pool, chance.randint(1, 3))
        typed = "\n".join(names)
        western = ["cp1252"] * (max(typed) < "\u0100")
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-32", *western]:
            assert roster.from_file(typed.encode(encoding)).names == names


def test_a_long_run_of_carriage_returns():
    assert roster.from_file(b"Name\rAnn Lee" + b"\r" * 2_000_000).names == ["Ann Lee"]
    assert [row.number for row in texts.split("Ann\r\r\nBob\r\rCy")] == [1, 2, 4]


def edited(data, part, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if re.search(part, name) else old.read(name))
    return out.getvalue()


def test_sheets_that_share_one_part_are_refused_before_it_is_read(monkeypatch):
    book = workbook([["Ann Lee"]], [["Bob Ray"]])
    shared = edited(book, "workbook.xml.rels", lambda xml: xml.replace(b"sheet3", b"sheet2"))
    monkeypatch.setattr("openpyxl.load_workbook", lambda *a, **k: pytest.fail("It was loaded."))
    with pytest.raises(Refusal, match="cannot be read as an Excel workbook"):
        roster.from_file(shared)


def test_empty_rows_are_counted_over_all_sheets():
    def far_down(*sheets):
        last = str(rows.MAX_ROWS_WITH_EMPTY - 1).encode()
        return edited(
            workbook(*sheets),
            "sheets/",
            lambda x: re.sub(rb'(?<=r=")A?1"', lambda m: m[0][:-2] + last + b'"', x),
        )

    assert roster.from_file(far_down([["Ann Lee"]])).names == ["Ann Lee"]
    with pytest.raises(Refusal, match="at most 5,000 rows"):
        roster.from_file(far_down(*[[["Ann Lee"]]] * 20))


@pytest.fixture
def upload(db):
    """Returns the preview, whose `choose(...)` changes its menus as an organiser would."""
    olive = make.club()
    client, url = signed_in(olive.player), f"/clubs/{olive.club.code}/roster"

    def shown(page):
        def choose(**changes):
            fields = {field.name: field.value() for field in page.context["form"]} | changes
            return shown(client.post(url, {k: v for k, v in fields.items() if v is not None}))

        page.choose = choose
        return page

    return lambda data: shown(client.post(url, {"file": SimpleUploadedFile("list", data)}))


def test_the_organiser_changes_the_header_row_and_the_columns(upload):
    page = upload(b"Ann Lee,Member\nBob Ray,Guest")
    assert "Check our guess" in text(page)
    assert page.choose(header=0, column_1=0, column_2="").context["new"] == ANN_AND_BOB
    page = upload(b"Perekonnanimi;Eesnimi\nLee;Ann\nRay;Bob")
    assert page.choose(header=1, column_1=1, column_2=0).context["new"] == ANN_AND_BOB


def test_the_organiser_chooses_an_encoding_a_separator_or_a_sheet(upload):
    page = upload("Имя;Фамилия\nИван;Петров".encode("cp1251"))
    assert "read as Windows-1252" in text(page)
    page = page.choose(encoding="cp1251")
    assert (page.context["new"], "Windows-1252." in text(page)) == (["Иван Петров"], False)
    page = upload("Hélène Roy".encode("mac_roman"))
    assert page.choose(encoding="mac_roman").context["new"] == ["Hélène Roy"]
    assert upload(b"Lee,Ann\nRay,Bob").choose(separator="\t").context["new"][0] == "Lee,Ann"
    page = upload(workbook([["Name"], ["Ann Lee"]], [["No", "Name"], [1, "Bob Ray"]]))
    assert "could both be the roster" in text(page)
    assert page.choose(sheet="Sheet2").context["new"] == ["Bob Ray"]


def test_the_preview_accounts_for_every_row_and_shows_cells_as_text(upload):
    page = upload(b"Club list\nName,Note\nAnn Lee,<b>x\n,lost\nann lee\nOlive")
    fates = [outcome.fate for outcome, *_ in page.context["rows"]]
    assert fates == ["title", "header", "name", "problem", "problem", "name"]
    for words in ("2 rows will be left out", "Already a member", "&lt;b&gt;x", "Add 1 member<"):
        assert words in text(page)


def test_a_full_roster_goes_through_its_preview_and_a_late_problem_is_shown(upload):
    chance = random.Random(1)
    listed = [f"Member {number},{chance.randbytes(40).hex()}" for number in range(4999)]
    page = upload("\n".join(["Name,Key", *listed, ",lost"]).encode()).choose(separator=",")
    assert (len(page.context["new"]), page.context["more_rows"]) == (4999, 4800)
    assert "<td>5001</td>" in text(page)
    confirmed = {"names": page.context["names"], "confirmed": "1"}
    assert page.client.post(page.request["PATH_INFO"], confirmed).status_code == 302


@pytest.mark.parametrize("spoilt", [{"source": "x"}, {"column_1": 99}, {"encoding": "zip"}])
def test_a_spoilt_preview_is_refused(upload, spoilt):
    assert "Please start again" in text(upload(b"Ann Lee").choose(**spoilt))
