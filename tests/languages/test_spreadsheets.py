"""CSV as a spreadsheet in the reader's country expects it."""

import csv
import io
from decimal import Decimal

import pytest

from clubs.handicaps import records
from courses import cards
from golfengine import Rules
from tests.support import builders as make
from tests.support import roster
from tests.support.builders import signed_in, text
from tests.support.languages import SHIPPED, reading, said


@pytest.fixture
def olive(db):
    olive = make.club()
    for name, handicap in (("Zoë Müller", "-2.4"), ('=A1;"B", C', "12.5")):
        records.set_starting(olive, make.member(olive, name), Rules.QUEENS, Decimal(handicap))
    return olive


def download(language, member, name):
    return reading(language, signed_in(member.player)).get(member.club.get_absolute_url() + name)


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        *(
            (each, ['"Zoë Müller";0;"-2,4";-2', '"\'=A1;""B"", C";0;"12,5";13', '"Olive";0;"";""'])
            for each in ("de-DE", "es-ES", "fr-CA,en", "nl", "it-IT,en;q=0.8", "pt-BR", "de-ZZZZ")
        ),
        *(
            (each, ['"Zoë Müller",0,-2.4,-2', '"\'=A1;""B"", C",0,12.5,13', '"Olive",0,"",""'])
            for each in ("en-US,de", "es-MX,es;q=0.9", "es-419", "es-US", "de-CH", "ja", "*")
        ),
    ],
)
def test_semicolons_go_with_decimal_commas(olive, language, lines):
    saved = text(download(language, olive, "handicaps.csv"))
    assert saved.startswith('\ufeff"')
    assert saved.split("\r\n")[1:] == [*lines, ""]


def test_a_language_that_was_chosen_outweighs_the_browsers(olive, settings):
    client = reading("de-DE", signed_in(olive.player))
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = settings.LANGUAGE_CODE
    assert ",-2.4," in text(client.get(f"{olive.club.get_absolute_url()}handicaps.csv"))


@pytest.mark.parametrize("language", SHIPPED)
def test_a_list_of_members_can_be_imported_again(db, language):
    make.member(olive := make.club(), "Zoë Müller")
    saved = download(language, olive, "members.csv").getvalue()
    assert roster.from_file(saved).names == ["Olive", "Zoë Müller"]


def test_a_streamed_file_keeps_its_language_and_the_apis_keeps_its_format(db):
    make.play(cards.start(make.course(), ann := make.guest()))
    client = reading("de", signed_in(ann))
    saved = text(client.get("/history/rounds.csv")).lstrip("\ufeff")
    (row,) = csv.DictReader(io.StringIO(saved), delimiter=";")
    assert row[said("de", "Hole %(number)s", number=1)] == "18"
    assert row[said("de", "Rules")] == said("de", "Strict", "rule set")

    dutch = {"Accept-Language": "nl"}
    (row,) = make.csv_table(client.get("/api/v1/me/rounds.csv", headers=dutch))
    assert (row["Hole 1"], row["Rules"], row["Status"]) == ("18", "strict", "F")
