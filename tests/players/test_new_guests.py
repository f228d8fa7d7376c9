"""A new guest, what they came to do and their login are saved together or not at all."""

import pytest
from django.db import OperationalError
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path

from common.errors import Refusal
from courses import cards
from courses.models import Competition, Scorecard
from players.models import Device, Player, SentForm
from players.visitors import as_player
from tests.support import builders as make

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def play(request):
    with as_player(request, "Ann") as player:
        cards.start(Competition.objects.get(), player)
        if "refuse" in request.POST:
            raise Refusal("no", "No.")
    return HttpResponse()


urlpatterns = [path("play", play), path("", include("golfsite.urls"))]


@pytest.mark.parametrize("failing", [Device, SentForm])
def test_a_login_that_cannot_be_saved_is_a_503_and_a_retry_works(monkeypatch, failing):
    make.course()
    client = Client()

    def busy(row, **options):
        raise OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(failing, "save", busy)
        assert client.post("/play").status_code == 503
    assert (Player.objects.count(), Scorecard.objects.count(), Device.objects.count()) == (0, 0, 0)
    assert client.post("/play").status_code == 200
    assert client.get("/account/").context["user"] == Scorecard.objects.get().player


def test_a_refusal_leaves_no_guest_behind():
    make.course()
    assert Client().post("/play", {"refuse": "1"}).status_code == 400
    assert not Player.objects.exists()
