"""A deleted name is nowhere in the database, even where nothing links it to its player."""

import pytest
from django.test import Client

from identity import changes
from players.models import Player, Report
from tests.identity.test_hidden_names import tables_with
from tests.support import builders as make
from tests.support.builders import signed_in, text
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db


def offer(name, account, played=True):
    guest = make.card_of(make.course(), name, [5]).player if played else make.guest(name)
    signed_in(guest).post("/signin", {"username": account.username, "password": PASSWORD})
    return guest


def test_typed_reports_lose_the_name_and_others_keep_the_rest():
    player = make.account("Zebedee")
    make.member(make.club(), "Zeb Q", player)
    for name, reason in (("ZEBEDEE", ""), ("Zeb Q", ""), ("Bob", "He and zebedee, zeb q!")):
        Client().post("/report", {"name": name, "reason": reason})
    changes.delete(player)
    assert list(Report.objects.values_list("name", "reason")) == [("Bob", "He and …, …!")]


def test_deleting_a_namesake_clears_nobody_elses_reports():
    make.guest("Rude")
    Client().post("/report", {"name": "Rude"})
    changes.delete(make.guest("Rude"))
    assert Report.objects.get().name == "Rude"


def test_the_admins_log_loses_the_name():
    member, root = make.member(make.club(), "Zebedee"), Player.objects.create_superuser("root")
    signed_in(root).post(f"/admin/clubs/member/{member.pk}/change/", {})
    assert "admin.LogEntry" in tables_with("Zebedee")
    changes.delete(member.player)
    assert tables_with("Zebedee") == set()


def test_the_page_asks_about_each_guest_on_offer_and_guesses_by_name():
    account = make.account("Zebedee")
    same, child = offer("zebedee", account), offer("Kit", account)
    offer("Zebedee", account, played=False)
    browser = signed_in(account)
    page = browser.get("/account/delete")
    assert text(page).count("Was that you?") == 2
    form = page.context["form"]
    assert [form[f"guest-{each.pk}"].initial for each in (same, child)] == ["delete", "keep"]
    browser.post("/account/delete", {"current": PASSWORD})
    assert tables_with("ebedee") == set()
    assert Player.objects.get() == child


def test_the_answers_overrule_the_guesses():
    account = make.account("Sam")
    namesake, nickname = offer("Sam", account), offer("Sammy", account)
    answers = {f"guest-{namesake.pk}": "keep", f"guest-{nickname.pk}": "delete"}
    signed_in(account).post("/account/delete", {"current": PASSWORD, **answers})
    assert Player.objects.get() == namesake
    assert tables_with("Sammy") == set()
