"""What a kind of competition allows is said in one place."""

import re

import pytest
from django.conf import settings

from courses.policies import POLICIES, Kind
from tests.support.server import ROOT

NAMES_A_KIND = re.compile(
    r"""Kind\.(SHARED|DAILY|EVENT|RIVAL)\b|(competition|course)(\.|__)kind\b"""
    r"""|kind\w*["']? *(=|==|!=|in) *[(\[{]?["'](shared|daily|event)["']"""
)
# Making one has to name its kind, and a query may fetch the field to look up its policy.
ALLOWED = re.compile(r"""(^ *|Competition\()kind=Competition\.Kind\.\w+(,$|\))|\.values_list\(.*""")


def names_a_kind(line):
    return bool(NAMES_A_KIND.search(ALLOWED.sub("", line)))


def test_every_kind_has_a_policy():
    assert set(POLICIES) == set(Kind)


@pytest.mark.parametrize(
    "line",
    [
        "if last.kind == Competition.Kind.SHARED:",
        "cards.exclude(competition__kind=kind)",
        "Competition.objects.filter(kind='daily')",
        '{% if competition.kind != "event" %}',
    ],
)
def test_the_search_finds(line):
    assert names_a_kind(line)


def lines_of(file):
    """A puzzle's answer has kinds of its own, one of them daily."""
    return file.read_text().replace("Answer.Kind.DAILY", "").splitlines()


def test_nothing_else_tests_a_kind():
    files = [file for app in [*settings.OWN_APPS, "live"] for file in (ROOT / app).rglob("*.py")]
    found = {
        str(file.relative_to(ROOT))
        for file in [*files, *(ROOT / "templates").rglob("*.html")]
        if "migrations" not in file.parts and any(map(names_a_kind, lines_of(file)))
    }
    assert found == {"courses/policies.py", "courses/models.py"}
