import html

import pytest
from django.utils.html import strip_tags
from django.utils.safestring import mark_safe

from clubs import log
from clubs.members import joining, names
from common.people import badge
from identity import changes
from tests.support import builders as make

pytestmark = pytest.mark.django_db

TRIED = log.Action("tried", "%(actor)s tried %(event)s at %(pace)s: %(why)s", pace=str.upper)


def read(member):
    return [html.unescape(strip_tags(log.word(line))) for line in log.lines(member.club)]


def test_a_line_is_a_code_whose_words_escape_and_isolate_what_users_typed():
    olive = make.club()
    event = make.event(olive, name="<i>كأس")
    TRIED.record(olive, event=event, pace="slow", why="<b>100%(x)s")
    line = log.lines(olive.club)[0]
    assert (line.action, line.parameters) == ("tried", {"pace": "slow", "why": "<b>100%(x)s"})
    assert log.word(line) == badge(olive.entrant) + mark_safe(
        f'<strong><bdi>Olive</bdi></strong> tried <a href="{event.get_absolute_url()}">'
        "<bdi>&lt;i&gt;كأس</bdi></a> at <bdi>SLOW</bdi>: <bdi>&lt;b&gt;100%(x)s</bdi>"
    )
    event.delete()
    assert read(olive)[0] == "Olive tried <i>كأس at SLOW: <b>100%(x)s"


def test_a_count_chooses_its_plural():
    olive = make.club()
    joining.add_roster(olive, ["Ann"])
    joining.add_roster(olive, ["Bob", "Cy"])
    assert read(olive)[:2] == [
        "Olive added 2 names from a roster",
        "Olive added 1 name from a roster",
    ]


def test_deleting_an_account_blanks_what_was_said_of_them():
    olive = make.club()
    pat = make.member(olive, "Pat Real", make.account())
    names.rename(olive, pat, "Pat R")
    changes.delete(pat.player)
    assert read(olive)[:2] == [
        "Former player left",
        "Olive renamed Former player, who was (deleted)",
    ]


def test_a_code_is_declared_once():
    with pytest.raises(ValueError, match="already has an action"):
        log.Action("joined", "%(actor)s came")
