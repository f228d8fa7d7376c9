"""Which language a page, a call and a socket are answered in."""

import pytest
from django.conf import settings
from django.test import Client

from tests.support import builders as make
from tests.support.builders import text
from tests.support.languages import SHIPPED, reading, said
from tests.support.server import Table, receive

pytestmark = pytest.mark.django_db


def language_of(response):
    assert f'<html lang="{response["Content-Language"]}"' in text(response)
    return response["Content-Language"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("ja,fr;q=0.5", "fr"),
        ("en-US,de;q=0.9", "en-gb"),
        ("ja", "en-gb"),
        ("*", "en-gb"),
        (";;q=,", "en-gb"),
    ],
)
def test_the_browsers_language_is_the_default(accepted, language):
    assert language_of(reading(accepted, Client()).get("/how-to-play/")) == language


def test_a_choice_is_remembered_through_signing_out_and_is_not_anothers():
    client = reading("de", make.signed_in(make.account()))
    chosen = client.post("/language", {"language": "fr", "next": "/daily/?page=1&language=es#a"})
    assert chosen.url == "/daily/?page=1#a"
    assert chosen.cookies[settings.LANGUAGE_COOKIE_NAME]["max-age"] >= 365 * 24 * 3600
    assert client.post("/switch").status_code == 302
    assert language_of(client.get("/")) == "fr"
    assert language_of(Client().get("/")) == "en-gb"
    client.post("/language", {"language": "en-gb"})
    assert language_of(client.get("/")) == "en-gb"


def test_a_choice_leads_back_only_to_this_site_and_is_only_of_its_languages():
    client = Client()
    assert client.post("/language", {"language": "de", "next": "//elsewhere.example"}).url == "/"
    assert client.post("/language", {"language": "xx"}).status_code == 400
    assert language_of(client.get("/?language=xx")) == "de"


def test_every_language_is_offered_under_its_own_name():
    page = text(Client().get("/"))
    assert all(
        f">{name}</button>" in page for name in ("English", "Deutsch", "Español", "Français")
    )


@pytest.mark.parametrize("language", SHIPPED)
def test_the_api_is_english_unless_asked_and_its_codes_always_are(language):
    english = "There is no such call. /api/v1/openapi.json lists them."
    client = reading(language, Client())
    client.post("/language", {"language": language})
    assert client.get("/api/v1/nothing").json() == {"code": "not_found", "message": english}
    asked = client.get("/api/v1/nothing", {"language": language}).json()
    assert asked == {"code": "not_found", "message": said(language, english)}


def test_two_sockets_on_one_round_are_each_refused_in_their_own_language(server):
    ann = server.player()
    path = f"/ws/v1/rounds/{ann.start(ann.course())}"
    with Table(ann.socket(f"{path}?language=de")) as german, Table(ann.socket(path)) as english:
        late = {"seq": 5, "action": "draw"}
        one, other, again = german.send(late), english.send(late), german.send(late)
    sentence = "This round has moved on: the next action is number %(seq)s."
    assert one["message"] == again["message"] == said("de", sentence, seq=1)
    assert other["message"] == sentence % {"seq": 1}
    assert one["code"] == other["code"] == "out_of_step"


def test_one_live_board_reaches_each_reader_in_their_language(server):
    ann = server.player()
    path = f"/ws/v1/courses/{(code := ann.course())}"
    with server.socket(f"{path}?language=fr") as french, server.socket(path) as english:
        labels = [receive(socket)["columns"][0]["label"] for socket in (french, english)]
        ann.start(code)
        later = [receive(socket) for socket in (french, english)]
    assert labels == [said("fr", "To par"), "To par"]
    assert [board["columns"][0]["label"] for board in later] == labels
    assert [board["others"][0]["status"] for board in later] == ["playing", "playing"]
