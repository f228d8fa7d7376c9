"""Cards store codes, and read as they always did."""

from importlib import import_module

import pytest
from django.apps import apps

from courses import cards, notes
from courses.models import Note, Scorecard
from tests.support import builders as build

pytestmark = pytest.mark.django_db
to_codes = import_module("courses.migrations.0003_convert_english").to_codes


@pytest.mark.parametrize(
    ("english", "holes", "code"),
    [
        ("A second attempt", 2, Note.SECOND_ATTEMPT),
        ("The event was cancelled", 0, Note.CANCELLED),
        ("No longer a member", 4, Note.NOT_A_MEMBER),
        ("Time ran out on hole 1", 0, Note.TIME_RAN_OUT),
        ("Time ran out on hole 9", 8, Note.TIME_RAN_OUT),
        ("", 3, ""),
    ],
)
def test_a_released_note_becomes_a_code_and_reads_the_same(english, holes, code):
    card = build.card_of(build.course(), "Ann", [5] * holes)
    Scorecard.objects.update(note=english)
    to_codes(apps, None)
    card.refresh_from_db()
    assert card.note == code
    assert notes.words(card.note, len(card.scores)) == english


def test_a_deleted_account_loses_its_name_but_someone_called_that_does_not():
    course = build.course()
    gone, joker = (cards.start(course, build.guest(name)) for name in ["Ann", "Former player"])
    Scorecard.objects.filter(pk=gone.pk).update(player=None, name="Former player", name_key="")
    to_codes(apps, None)
    gone.refresh_from_db()
    joker.refresh_from_db()
    assert (gone.name, gone.shown_name) == ("", "Former player")
    assert joker.name == "Former player"
