"""What each model says about its people is complete, and is carried out in a few queries."""

import copy
import json

import pytest
from django.core import checks
from django.db import connection, models
from django.test.utils import CaptureQueriesContext, isolate_apps

from clubs.models import Member
from common import personal
from common.personal import GOES, KEEP, NO_COPY, STAYS, Link
from courses import cards
from courses.models import Competition, Scorecard
from history import exports
from identity import changes, hidden_names
from players.models import Player
from tests.support import builders as make


def test_every_model_says_enough():
    assert checks.run_checks(tags=[checks.Tags.models]) == []


def test_the_check_fails_on_a_model_that_has_said_nothing(monkeypatch):
    monkeypatch.setattr(Member, "personal", {})
    assert {error.obj for error in checks.run_checks(tags=[checks.Tags.models])} == {Member}


@pytest.mark.parametrize("unsaid", ["player", "members", "entrant", "name", "sponsor_name", None])
def test_each_kind_of_link_and_a_name_must_be_declared(unsaid):
    with isolate_apps("home"):

        class Prize(models.Model):  # noqa: DJ008
            player = models.ForeignKey(Player, models.CASCADE, related_name="+")
            members = models.ManyToManyField(Member, related_name="+")
            entrant = models.BigIntegerField()
            name = models.TextField()
            sponsor_name = models.TextField()

            class Meta:
                app_label = "home"

    said = {"player": GOES, "members": STAYS, "entrant": STAYS, "name": NO_COPY}
    said["sponsor_name"] = NO_COPY
    Prize.personal = {name: said[name] for name in said if name != unsaid}
    assert [unsaid in fault for fault in personal.faults(Prize)] == ([True] if unsaid else [])
    for wrong in (STAYS, Link(merge="no.such.rule", delete=KEEP, export=None)):
        Prize.personal = said | {"player" if wrong is STAYS else "members": wrong}
        assert len(list(personal.faults(Prize))) == 1


def careers(rounds):
    """A guest and an account who have both finished the same courses."""
    guest, account = make.guest("Guest"), make.account("Ann")
    course = make.course()
    played = [make.score(cards.start(course, each), [5] * 9) for each in (guest, account)]

    def again(row, **changed):
        row = copy.copy(row)
        vars(row).update(id=None, **changed)
        return row

    more = (again(course, code=f"{course.code}-{n}") for n in range(rounds - 1))
    courses = Competition.objects.bulk_create(more)
    Scorecard.objects.bulk_create(again(c, competition_id=on.pk) for c in played for on in courses)
    return guest, account


def queries_for(rounds):
    guest, account = careers(rounds)
    counts = {}
    for name, change in {
        "hide": lambda: hidden_names.hide(guest),
        "show": lambda: hidden_names.show(guest),
        "rename": lambda: changes.rename(guest, "Gus"),
        "preview": lambda: changes.plan_merge(guest, account),
        "merge": lambda: changes.merge(guest, account),
    }.items():
        with CaptureQueriesContext(connection) as made:
            assert change() or name == "rename"
        counts[name] = len(made)
    assert account.cards.filter(ranked=True, name="Ann").count() == rounds
    # Django deletes a hundred rows a statement, so these are the ranked cards, which stay.
    account.cards.filter(ranked=False).delete()
    with CaptureQueriesContext(connection) as made:
        changes.delete(account)
    return counts | {"delete": len(made)}


@pytest.mark.django_db
def test_queries_do_not_grow_with_a_players_rounds():
    queries_for(1)  # Django asks the database about itself once
    assert queries_for(30) == queries_for(300)


@pytest.mark.django_db
def test_the_export_keeps_its_released_keys():
    olive = make.club()
    make.api(olive.player).post("/groups", name="Family")
    make.course(creator=olive.player)
    hidden_names.hide(olive.player)
    exported = json.loads("".join(exports.everything_json(olive.player)))
    assert exported["hidden_names"] == ["Olive"]
    assert {
        key: set(exported[key][0]) for key in ("tokens", "clubs", "groups", "courses_made")
    } == {
        "tokens": {"name", "created"},
        "clubs": {"club__name", "name", "status", "organiser", "joined"},
        "groups": {"code", "name", "status", "maker", "joined"},
        "courses_made": {"code", "name", "created"},
    }
