"""Rosters as other programs save them. The page and the command give the same names."""

import csv
import io
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs import log
from clubs.handicaps import records
from clubs.models import StartingHandicap
from clubs.roster import cells
from clubs.roster.reading import Choices, read
from tests.clubs.test_roster import plain, workbook
from tests.clubs.test_roster_guesses import ANN_AND_BOB, lines
from tests.support import builders as make
from tests.support import roster

SAVED = Path(__file__).parents[1] / "data" / "rosters"
THREE = ["Ann Leeward", "Zoë Brandt", "Dev Pillai"]


class Secretary:
    def __init__(self, folder):
        self.olive, self.file = make.club(), folder / "list"
        self.client, self.url = (
            make.signed_in(self.olive.player),
            self.olive.club.get_absolute_url(),
        )

    def preview(self, data):
        return self.client.post(f"{self.url}roster", {"file": SimpleUploadedFile("list", data)})

    def add(self, names, **more):
        return self.client.post(f"{self.url}roster", {"names": names, "confirmed": "1", **more})

    def command(self, data, *options):
        """Its lines, its notes, and whether it ended well."""
        self.file.write_bytes(data)
        out, notes, well = io.StringIO(), io.StringIO(), False
        with suppress(CommandError):
            call_command("roster", self.file, *options, stdout=out, stderr=notes)
            well = True
        return out.getvalue().splitlines(), notes.getvalue(), well

    def starting(self):
        return dict(StartingHandicap.objects.values_list("member__name", "value"))


@pytest.fixture
def secretary(db, tmp_path):
    return Secretary(tmp_path)


@pytest.mark.parametrize(
    ("file", "names"),
    [
        ("google-phonetic.csv", [*THREE, "Siobhan Keane"]),
        ("google-middle.csv", [*THREE, "Mary Okafor", "Tom Hale Sr.", "Tom Hale Jr."]),
        ("google-old.csv", ["Ann Leeward", "Mary Okafor", "Dev Pillai", "Zoë Brandt"]),
        ("msforms-anonymous.xlsx", THREE),
        ("outlook.csv", THREE),
        ("google-forms.csv", THREE),
        ("contacts.vcf", [*THREE, "Tom Hale, Jr."]),
    ],
)
def test_an_export(secretary, file, names):
    data = (SAVED / file).read_bytes()
    page = secretary.preview(data).context
    assert (page["new"], page["problems"], page["reading"].doubts) == (names, 0, [])
    assert secretary.command(data)[::2] == (names, True)


@pytest.mark.parametrize("file", ["google-phonetic.csv", "google-middle.csv", "outlook.csv"])
@pytest.mark.parametrize("separator", ",;\t")
def test_an_export_that_was_saved_again(file, separator):
    data = (SAVED / file).read_bytes()
    header, *rows = csv.reader(io.StringIO(data.decode()))
    again = io.StringIO()
    spaced = [each for row in rows for each in (row, [""] * len(header))]
    csv.writer(again, delimiter=separator).writerows(
        [["Ours"], [], map(str.upper, header), *spaced]
    )
    assert roster.from_file(again.getvalue().encode("utf-16")).names == roster.from_file(data).names


@pytest.mark.parametrize(
    "typed",
    [
        "Ann Lee <ann@club.org> / Bob Ray <name@x.org>",
        "Ann Lee <ann@x.org>, Bob Ray <bob@x.org>",
        "Ann Lee <ann@x.org>, / Bob Ray <bob@x.org>,",
        "To: 'Ann Lee' <ann@x.org>; \"Bob Ray\" <bob@x.org<mailto:bob@x.org>>;",
        "To: Ann Lee <ann@x.org>, Bob / Ray <bob@x.org>",
        "À : Ann Lee <ann@x.org> / Cc : Bob Ray / <bob@x.org> / Objet : Golf, jeudi",
        "To: Ann Lee; Bob Ray",
        "Subject: Golf / To: Ann Lee <ann@x.org>, Bob Ray <bob@x.org>",
        "Club list / Ann Lee <ann@x.org>, Bob Ray <bob@x.org>",
        "Ann Lee, and Bob Ray",
        "Ann Lee - paid / Bob Ray – Not paid",
        "Ann Lee - owes £5 / Bob Ray (paid)",
        "Ann Lee ✅ / Bob Ray PAID",
        "Ann Lee 12.4 / Bob Ray",
        "Ann Lee (+2) / Bob Ray hcp 7.5",
        "1. Ann Lee 12 / 2. Bob Ray 7",
        "Hi all, / Ann Lee / Bob Ray / Thanks,",
        "Hi Sue, / These have signed up: / Ann Lee / Bob Ray / Kind regards / Sent from my iPhone",
        "Hello everyone, / Ann Lee, Bob Ray / Cheers",
        "Bonjour à tous, / Ann Lee - payé / Bob Ray / Cordialement",
        "Ann Lee - 900124 / Bob Ray - 555-0143",
        "Name,Given Name,Family Name / Ann Lee,Ann,Lee / Bob Ray,Bob,",
        "Team,Name / Total Wipeout,Ann Lee / Reds,Bob Ray / Total paid,",
        "Name;Vorname;Beitrag / Lee;Ann;10 / Ray;Bob;10 / Summe Beiträge;;20",
        "Ann Lee (ann@x.org) / Bob Ray [mailto:bob@x.org]",
        "Ann Lee - 07700 900123 / Bob Ray: +44 (0)7700 900124",
        "Ann Lee, tel. 01.23.45.67.89 / Bob Ray (202) 555-0143 bob@x.org",
        "07700 900123 Ann Lee / bob@x.org – Bob Ray",
        "Name,Paid / Ann Lee <ann@x.org>,yes / Bob Ray <bob@x.org>,no",
        "1,Ann Lee <ann@x.org> / 2,Bob Ray <bob@x.org>",
        "1.Ann Lee / 2) Bob Ray",
        "(1) Ann Lee / 2 - Bob Ray",
        "1 Ann Lee / 2 Bob Ray",
        "•Ann Lee / ☐ Bob Ray - 07700 900123",
        "Name,Your name / n.a.,Ann Lee / n.a.,Bob Ray",
        "ID;Nom;Nom2 / 1;anonyme;Ann Lee / 2;anonyme;Bob Ray",
        "Name,First name,Last name / anonymous,Ann,Lee / anonymous,Bob,Ray",
        "Horodateur,Votre nom,Quel est votre prénom ? / 1,Lee,Ann / 2,Ray,Bob",
        "Marca temporal,¿Cuál es tu nombre completo? / 1,Ann Lee / 2,Bob Ray",
        "First Name,Last Name,Display Name / Ann,Lee, / ,,Bob Ray / Total,,",
        "Anrede,Vorname,Weitere Vornamen,Nachname,Suffix / ,Ann,May,Lee, / ,Bob,,Ray,",
    ],
)
def test_only_the_names_are_taken(typed):
    assert roster.from_text(lines(typed)).names == ANN_AND_BOB


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ('"Lee, Ann" <a@x.org>, Bob Ray <b@x.org>', ["Lee, Ann", "Bob Ray"]),
        ("Lee, Ann <a@x.org>; van Dyke, Bob <b@x.org>", ["Lee, Ann", "van Dyke, Bob"]),
        ("Lee, Ann <a@x.org> / van Dyke, Bob <b@x.org>", ["Lee, Ann", "van Dyke, Bob"]),
        ("1. Lee, Ann / 2. Ray, Bob", ["Lee, Ann", "Ray, Bob"]),
        ("50 Cent / Ann Lee", ["50 Cent", "Ann Lee"]),
        ("Name;Vorname / Lee;Ann / Lee;Bob", ["Ann Lee", "Bob Lee"]),
        ("First,Last,Hcp / Ann,Count,3 / Suma,Rao,4", ["Ann Count", "Suma Rao"]),
        (
            "Hi Nguyen / Eva Roth - Klein / Apollo 13",
            ["Hi Nguyen", "Eva Roth - Klein", "Apollo 13"],
        ),
        ("Al Ng - father / Al Ng - son / Bo - paid", ["Al Ng - father", "Al Ng - son", "Bo"]),
        ("Dear all, / Lee, Ann / Ray, Bob", ["Lee, Ann", "Ray, Bob"]),
        ("Guest 1 / Guest 2", ["Guest 1", "Guest 2"]),
        ("Ann / Suma", ["Ann", "Suma"]),
        ("1. Ann / 2. Des", ["Ann", "Des"]),
        ("Name,Hcp / Ann,3 / Des,14 / Nombre de membres,2", ["Ann", "Des"]),
        (
            "First,Middle name,Last / Tom,A,Hale / Tom,B,Hale / Al,C,Ng",
            ["Tom A Hale", "Tom B Hale", "Al Ng"],
        ),
    ],
)
def test_what_is_part_of_a_name_stays(typed, names):
    assert roster.from_text(lines(typed)).names == names


@pytest.mark.parametrize(
    "total",
    [";Total;9", "TOTAL;;2", ";Summe;9", "Gesamt:;2", ";Total général;", "2 socios", ";Suma;9"],
)
def test_a_total_is_left_out_with_the_reason(secretary, total):
    data = lines(f"No.;Surname;First name / 1;Moss;Ida / 2;Ray;Tom / {total}").encode()
    page, (names, notes, well) = secretary.preview(data), secretary.command(data)
    assert page.context["new"] == names == ["Ida Moss", "Tom Ray"]
    assert "Left out</span> This row is a total." in page.text
    assert (well, notes.splitlines()[-1][:6], notes[-7:]) == (True, "Row 4:", "total.\n")


@pytest.mark.parametrize(
    "typed",
    [
        "Ann Lee <a@x.org>, cy@x.org, Bob Ray <b@x.org>",
        "Surname;First name / Lee;Ann / Ray;Bob / Paid;9",
        "Name / Ann Lee / Bob Ray / Printed 2 Jan 2027",
        "Name,Your name / Sue Cole,Ann Lee / Sue Cole, / Sue Cole,Bob Ray",
        "Name / Ann Lee / anonymous / Bob Ray",
        "BEGIN:VCARD / FN:Ann Lee / BEGIN:VCARD / TEL:1 / BEGIN:VCARD / FN:Bob Ray",
    ],
)
def test_where_someone_may_be_lost_both_give_the_rest_and_say_so(secretary, typed):
    data = lines(typed).encode()
    page = secretary.preview(data).context
    assert (page["new"], page["problems"]) == (ANN_AND_BOB, 1)
    assert secretary.command(data)[::2] == (ANN_AND_BOB, False)


HANDICAPS = {"12.5": "12.5", "3,4": "3.4", "+2": "-2", "-1,5": "-1.5", "Scr": "0", "7.25": "7.3"}
NONE = ["", "n/a", "55", "1.234", "NaN"]


def test_a_handicap_column_is_offered_and_taken(secretary):
    rows = [f"Member {number};x;{cell}" for number, cell in enumerate([*HANDICAPS, *NONE])]
    data = "\n".join(["Name;Handicap date;HCP", *rows, "Olive;x;9", "Total;;40"]).encode()
    page = secretary.preview(data)
    assert "Use column C as the new members’ starting handicaps" in page.text
    assert page.text.count("is not a handicap") == 4
    printed, notes, _ = secretary.command(data, "--handicaps")
    assert [line.partition("\t")[2] for line in printed] == [
        *("12.5", "3.4", "+2.0", "+1.5", "0.0", "7.3", "", "", "", "", "", "9.0")
    ]
    assert "Row 9: “n/a” is not a handicap." in notes
    for _ in range(2):
        secretary.add(page.context["names"] + "\nolive; 4\nOlive; 4", handicaps="on")
    wanted = {f"Member {n}": Decimal(value) for n, value in enumerate(HANDICAPS.values())}
    assert secretary.starting() == wanted
    club = secretary.olive.club
    assert records.record_of(club.members.get(name="Member 2"), club.rules).text == "+2.0"
    assert [line.action for line in log.lines(club)].count("roster_handicaps") == 1


def test_handicaps_are_taken_only_when_asked_for_and_can_be_corrected(secretary):
    assert 'name="handicaps"' not in secretary.preview(b"Name,Handicap\nAnn,none").text
    assert "“x” is not a handicap" in plain(secretary.add("Ann; x", handicaps="on").text)
    secretary.add("Ann; 3")
    secretary.add("Bob ;4,5\nCy", handicaps="on")
    assert secretary.starting() == {"Bob": Decimal("4.5")}
    assert [member.name for member in secretary.olive.club.active_members][:3] == [
        "Ann",
        "Bob",
        "Cy",
    ]


@pytest.mark.parametrize(
    "data",
    [
        b"Name,Handicap,Town\nAnn Lee,12,4,Ely",
        "Nom;Prénom;Index\nLee;Ann;12,4".encode(),
        b"Name;Stammvorgabe\nAnn Lee;12,4",
        "Nombre;Hándicap exacto\nAnn Lee;12,40".encode(),
        workbook([["Index", "Name", "Handicap Index"], [1, "Ann Lee", 12.399999999]]),
    ],
    ids=range(5),
)
def test_however_a_handicap_is_saved(data):
    reading = read(data, Choices())
    assert reading.handicap(reading.outcomes[-1].row) == Decimal("12.4")


def test_more_handicaps_take_no_more_queries(secretary):
    def queries(prefix, count):
        with CaptureQueriesContext(connection) as made:
            secretary.add("\n".join(f"{prefix} {n}; 5" for n in range(count)), handicaps="on")
        return len(made)

    queries("First", 1)
    assert queries("Few", 2) == queries("Many", 30)


def test_one_long_text_in_every_cell_is_read_once_and_makes_a_small_page(secretary):
    data = workbook([["é" * 500] * 60] * 20)
    cells.bare.cache_clear()
    page = secretary.preview(data)
    assert (page.context["problems"], len(page.context["letters"])) == (20, 8)
    assert cells.bare.cache_info().misses < 5
