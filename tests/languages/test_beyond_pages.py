"""Dates, numbers and plurals, and the words that leave the site or outlast a request."""

import html
import io
import re
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import icalendar
import openpyxl
import pytest
from django.test import Client
from django.utils import translation

from clubs.handicaps import records
from clubs.members import joining
from common import wording
from common.languages.formats import date_text, ordinal, time_until
from common.text import isolate
from common.ui.downloads import csv_download
from common.ui.workbooks import Sheet, workbook_download
from courses import cards
from golfengine import Rules
from tests.support import builders as make
from tests.support.builders import signed_in
from tests.support.languages import SHIPPED, reading, said
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db
each_language = pytest.mark.parametrize("language", SHIPPED)


def page(language, player, path):
    """Without the markup that keeps a name apart from its sentence."""
    source = make.text(reading(language, signed_in(player)).get(path))
    return html.unescape(re.sub("</?(bdi|strong|span[^>]*)>|[\u2068\u2069]", "", source))


@pytest.mark.parametrize(
    ("language", "day", "places", "handicap"),
    [
        ("en-gb", "5 March 2027", "1st 2nd 3rd 11th 21st 112th", "+2.4"),
        ("de", "5. März 2027", "1. 2. 3. 11. 21. 112.", "+2,4"),
        ("es", "5 de marzo de 2027", "1.º 2.º 3.º 11.º 21.º 112.º", "+2,4"),
        ("fr", "5 mars 2027", "1er 2e 3e 11e 21e 112e", "+2,4"),
    ],
)
def test_dates_ordinals_and_decimals(language, day, places, handicap):
    with translation.override(language):
        assert date_text(date(2027, 3, 5), "day and year") == day
        assert " ".join(map(ordinal, (1, 2, 3, 11, 21, 112))) == places
        assert wording.handicap_text(Decimal("-2.4")) == handicap


@pytest.mark.parametrize(
    ("language", "day", "style", "written"),
    [
        ("fr", 1, "day", "1er janvier"),
        ("fr", 1, "short day and year", "1er janv. 2027"),
        ("fr", 1, "moment", "ven. 1er janv., 19:01"),
        ("fr", 11, "day", "11 janvier"),
        ("fr", 21, "day and year", "21 janvier 2027"),
        ("en-gb", 1, "short day", "1 Jan"),
        ("de", 1, "moment", "Fr., 1. Jan., 19:01"),
        ("pt-br", 2, "day", "2 de janeiro"),
        ("zz", 1, "day", "1 January"),
    ],
)
def test_a_date_is_as_cldr_has_it_and_french_has_its_first(language, day, style, written):
    with translation.override(language):
        assert date_text(datetime(2027, 1, day, 19, 1, tzinfo=UTC), style) == written


@each_language
def test_none_is_singular_only_in_french(language):
    with translation.override(language):
        none, one, two = (
            translation.ngettext("%(count)s round", "%(count)s rounds", n) for n in (0, 1, 2)
        )
    assert one != two
    assert none == (one if language == "fr" else two)


@each_language
def test_mail_is_in_the_language_of_whoever_asked(language, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    form = {"name": "Ann", "username": "ann", "password": PASSWORD, "email": "ann@example.org"}
    Client().post("/signup", form)
    reading(language, Client()).post("/recover/mail", {"username": "ann"})
    (mail,) = mailoutbox
    assert mail.subject == said(language, "Reset your Par 45 password")
    assert "open this link" not in mail.body
    assert "\u2068" not in mail.body
    assert Client().get(re.search(r"/reset/\S+", mail.body)[0]).status_code == 200


@each_language
def test_the_log_and_the_slips_are_in_the_readers_language_whoever_wrote_them(language):
    with translation.override("de"):
        olive = make.club()
        records.set_starting(olive, olive, Rules.WRAP, Decimal("12.5"))
        joining.add_roster(olive, ["Ann Lee"])
    club = olive.club.get_absolute_url()
    log, english = (page(each, olive.player, f"{club}log") for each in (language, "en"))
    assert said(language, "%(actor)s founded the club", actor="Olive") in log
    assert "12,5" in log
    assert "Olive set the starting handicap of Olive to 12.5 (Wrap)" in english
    slip = said(language, "Scan to join %(club)s", club="Heath")
    assert slip in page(language, olive.player, f"{club}slips")


@each_language
def test_the_text_to_share_is_in_the_players_language(language):
    card = make.play(cards.start(make.course(), ann := make.guest()))
    boast = said(language, "I went round in %(total)s.", total=card.total)
    assert boast in page(language, ann, f"/rounds/{card.pk}/card")


def test_accents_do_not_send_a_name_to_the_end_of_a_list():
    joining.add_roster(olive := make.club(), ["Zoë", "Özil", "Émile", "Eva", "Álvaro", "Emil"])
    names = [member.name for member in olive.club.active_members]
    assert names == ["Álvaro", "Emil", "Émile", "Eva", "Olive", "Özil", "Zoë"]
    assert [each["name"] for each in make.event_board(make.event(olive))["yet_to_play"]] == names


def test_a_calendars_address_carries_the_language_since_its_app_has_none():
    make.event(olive := make.club())
    home = page("es", olive.player, olive.club.get_absolute_url())
    feed = Client().get(re.search(r'/calendar/[^"]+', home)[0])
    (event,) = icalendar.Calendar.from_ical(feed.content).events
    about = {"club": "Heath", "rules": said("es", "Queens", "rule set")}
    assert event["description"] == said("es", "%(club)s: nine holes. Rules: %(rules)s.", **about)


def test_a_calendar_keeps_a_backslash_and_marks_no_latin_name():
    event = make.event(olive := make.club())
    event.competition.name = olive.club.name = r"Old\New; \n"
    event.competition.save()
    olive.club.save()
    feed = Client().get(f"/calendar/{olive.calendar}.ics").text.replace("\r\n ", "")
    for field in ("X-WR-CALNAME", "SUMMARY", "DESCRIPTION"):
        assert rf"{field}:Old\\New\; \\n" in feed
    assert "\u2068" not in feed


@pytest.mark.parametrize(("name", "saved"), [("=Zoë", "=Zoë won"), ("דן", "\u2068דן\u2069 won")])
def test_a_spreadsheet_marks_only_a_name_that_runs_right_to_left(rf, name, saved):
    cell = f"{isolate(name)} won"
    book = workbook_download(rf.get("/"), "a.xlsx", [Sheet(cell, [cell], [[cell]])]).getvalue()
    cells = [row[0] for row in openpyxl.load_workbook(io.BytesIO(book)).active]
    assert [(each.value, each.data_type) for each in cells] == [(saved, "s")] * 3
    inert = saved.replace("=", "'=")
    assert make.text(csv_download(rf.get("/"), "a.csv", [[cell]])) == f'\ufeff"{inert}"\r\n'


def test_a_short_wait_has_no_hours_and_is_never_nothing():
    waits = [time_until(timedelta(seconds=seconds)) for seconds in (8, 750, 3660)]
    assert waits == ["in 1 min", "in 12 min", "in 1 h 1 min"]
