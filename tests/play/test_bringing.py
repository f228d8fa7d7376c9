"""Play, answered with the table for a service worker to hand over."""

import pytest

from courses.models import Scorecard
from tests.support import builders as make

pytestmark = pytest.mark.django_db
ASKED = {"bring-table": ""}


def test_a_newcomer_gets_their_table_and_their_login_in_one_answer(client):
    table = client.post(make.course().get_absolute_url(), {"name": "Bea", **ASKED})
    card = Scorecard.objects.get()
    assert (table.status_code, table["Content-Location"]) == (200, f"/rounds/{card.pk}")
    assert table["Cache-Control"] == "no-store"
    assert f'data-viewer="{card.player_id}"' in table.text
    again = client.get(table["Content-Location"])
    assert table.context["config"]["state"] == again.context["config"]["state"]


def test_any_other_answer_is_left_as_it_was(client):
    course = make.course().get_absolute_url()
    refused = client.post(course, {"name": "", **ASKED})
    assert "Content-Location" not in refused
    assert not Scorecard.objects.exists()
    assert client.post(course, {"name": "Bea"}).url == f"/rounds/{Scorecard.objects.get().pk}"
    assert client.post("/language", {"language": "de", "next": "/about", **ASKED}).url == "/about"


def test_a_repeat_brings_the_same_round_and_is_redirected_once_that_is_over():
    client, course = make.signed_in(make.guest()), make.course().get_absolute_url()
    client.get(course)
    form = {"csrfmiddlewaretoken": "one copy of the page", **ASKED}
    address = client.post(course, form)["Content-Location"]
    assert client.post(course, form)["Content-Location"] == address
    make.play(Scorecard.objects.get())
    assert client.post(course, form).url == address
    assert Scorecard.objects.count() == 1


def test_nobody_is_brought_another_players_table():
    card = make.card_of(make.course(), "Ann", [])
    form = {"language": "de", "next": f"/rounds/{card.pk}", **ASKED}
    answer = make.signed_in(make.guest("Bea")).post("/language", form)
    assert (answer.status_code, answer.content) == (302, b"")
