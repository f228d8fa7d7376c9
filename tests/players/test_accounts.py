import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from players.models import OneUseLink, Player, Token
from tests.support import builders as make
from tests.support.builders import JsonClient, signed_in, text
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "a-different-phrase"


def who(client):
    response = client.get("/account/")
    return response.context["user"] if response.status_code == 200 else None


def sign_in(username, password=PASSWORD, client=None, query=""):
    client = client or Client()
    return client, client.post(f"/signin{query}", {"username": username, "password": password})


def recover(username, code):
    client = Client()
    form = {"username": username, "code": code, "password": NEW_PASSWORD}
    return client, client.post("/recover", form)


def test_a_guest_returns_after_a_month_registers_and_is_on_hole_five_of_the_same_card(clock):
    competition, client = make.course(), Client()
    client.post(competition.get_absolute_url(), {"name": "Ann"})
    card = make.play(competition.cards.get(), holes=4)
    clock.shift(timedelta(days=30))
    client.post("/signup", {"username": "ann", "password": PASSWORD})
    elsewhere, _ = sign_in("ann")
    assert "Continue at hole 5" in text(elsewhere.get(competition.get_absolute_url()))
    assert elsewhere.post(competition.get_absolute_url()).url == f"/rounds/{card.pk}"
    assert competition.cards.count() == 1


def test_a_name_never_claims_a_record():
    competition, first, second = make.course(), Client(), Client()
    for client in (first, second):
        client.post(competition.get_absolute_url(), {"name": "Sam"})
    assert who(first) != who(second)


@pytest.mark.parametrize("typed", ["ZOË", " zoë ", "zoe\u0308", "Ｚｏë"])
def test_a_username_is_the_same_however_it_is_typed(typed):
    player = make.account(username="Zoë")
    assert who(sign_in(typed)[0]) == player
    refused = Client().post("/signup", {"name": "Z", "username": typed, "password": PASSWORD})
    assert "is taken" in text(refused)
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("password", "cause"), [("short", "too short"), ("password", "too common")]
)
def test_a_weak_password_is_refused_and_the_form_keeps_the_rest(password, cause):
    page = text(
        Client().post("/signup", {"name": "Ann Lee", "username": "al", "password": password})
    )
    assert cause in page
    assert 'value="Ann Lee"' in page
    assert not Player.objects.exists()


@pytest.mark.parametrize("target", ["//example.org", "https://example.org", "/\\example.org", "x"])
def test_signing_in_never_leads_off_the_site(target):
    assert sign_in(make.account().username, query=f"?next={target}")[1].url == "/"


def test_guesses_at_a_password_are_throttled_for_a_while(clock):
    player = make.account()
    for _ in range(12):
        assert sign_in(player.username)[1].status_code == 302
    for _ in range(10):
        assert "is wrong" in text(sign_in(player.username.upper(), "guess")[1])
    assert "Too many failed attempts" in text(sign_in(player.username)[1])
    clock.shift(timedelta(minutes=16))
    assert who(sign_in(player.username)[0]) == player


def test_the_recovery_code_resets_a_password_once_and_signs_others_out():
    first = Client()
    shown = first.post("/signup", {"name": "Ann", "username": "ann", "password": PASSWORD})
    code = shown.client.get(shown.url).context["code"]
    client, response = recover("ann", f" {code.upper().replace('-', ' ')} ")
    assert who(client).username == "ann"
    assert who(first) is None
    assert who(sign_in("ann", NEW_PASSWORD)[0])
    assert client.get(response.url).context["code"] != code
    assert "do not go together" in text(recover("ann", code)[1])


def test_guesses_at_a_recovery_code_are_throttled():
    player = make.account()
    pages = [text(recover(player.username, "guess")[1]) for _ in range(11)]
    assert ["Too many" in page for page in pages] == [False] * 10 + [True]


def test_the_host_can_issue_a_recovery_code():
    player, printed = make.account(username="ann"), StringIO()
    call_command("recovery_code", "ANN", stdout=printed, stderr=StringIO())
    assert who(recover("ann", printed.getvalue())[0]) == player
    with pytest.raises(CommandError, match="No account"):
        call_command("recovery_code", "bob")


def test_reset_by_mail_appears_only_when_mail_is_configured(settings, mailoutbox):
    assert "Reset by e-mail" not in text(Client().get("/recover"))
    assert Client().get("/recover/mail").status_code == 404
    settings.EMAIL_HOST = "localhost"
    assert "Reset by e-mail" in text(Client().get("/recover"))
    form = {"name": "Ann", "username": "ann", "password": PASSWORD, "email": "ann@example.org"}
    Client().post("/signup", form)
    for username in ("ann", "nobody"):
        assert Client().post("/recover/mail", {"username": username}).url == "/signin"
    (mail,) = mailoutbox
    link, client = re.search(r"/reset/\w+", mail.body)[0], Client()
    assert client.get(link).status_code == 200
    assert "too short" in text(client.post(link, {"password": "x"}))
    client.post(link, {"password": NEW_PASSWORD})
    assert who(client).username == "ann"
    assert Client().post(link, {"password": PASSWORD}).status_code == 404


def device_link(player):
    return (
        signed_in(player)
        .post("/account/device", follow=True)
        .context["url"]
        .removeprefix("http://testserver")
    )


def test_a_device_link_is_used_by_its_button_and_only_once():
    player = make.guest()
    link, phone = device_link(player), Client()
    for _ in range(2):
        assert phone.get(link).status_code == 200
    assert who(phone) is None
    assert link.split("/")[-1] not in str(OneUseLink.objects.values())
    phone.post(link)
    assert who(phone) == player
    assert Client().post(link).status_code == 404


def test_a_device_link_expires(clock):
    link = device_link(make.guest())
    clock.shift(timedelta(minutes=61))
    assert Client().post(link).status_code == 404


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out():
    player = make.account()
    here, there = signed_in(player), signed_in(player)
    wrong = here.post("/account/password", {"current": "nope", "password": NEW_PASSWORD})
    assert "password is wrong" in text(wrong)
    here.post("/account/password", {"current": PASSWORD, "password": NEW_PASSWORD})
    assert (who(here), who(there)) == (player, None)
    assert who(sign_in(player.username, NEW_PASSWORD)[0]) == player


@pytest.mark.parametrize(("kind", "stays"), [(make.account, False), (make.guest, True)])
def test_signing_out_everywhere_ends_every_login_but_never_strands_a_guest(kind, stays):
    player = kind()
    here, there, script, link = (
        signed_in(player),
        signed_in(player),
        make.api(player),
        device_link(player),
    )
    here.post("/account/sign-out")
    assert (who(here) == player) is stays
    assert who(there) is None
    assert script.get("/me/rounds").status_code == 401
    assert Client().post(link).status_code == 404


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked():
    client = signed_in(make.account())
    secret = client.post("/account/tokens", {"name": "my bot"}, follow=True).context["secret"]
    script = JsonClient(headers={"Authorization": f"Bearer {secret}"})
    assert script.get("/me/rounds").status_code == 200
    client.post("/account/seen")
    assert secret not in str(Token.objects.values()) + text(client.get("/account/tokens"))
    client.post(f"/account/tokens/{Token.objects.get().pk}/revoke")
    assert script.get("/me/rounds").json()["code"] == "bad_token"


def test_the_admin_signs_in_through_the_throttled_page():
    assert (
        Client().post("/admin/login/", {"username": "x", "password": "y"}).url.startswith("/signin")
    )
    Player.objects.create_superuser("Host", PASSWORD)
    assert sign_in("host")[0].get("/admin/").status_code == 200


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"username": "ann"}, "required"),
        ({"username": "ann", "password": "abcdefgh\ud800x"}, "bad_password"),
        ({"username": "\0", "password": PASSWORD}, "required"),
    ],
)
def test_the_api_refuses_half_an_account_or_a_broken_one(body, code):
    assert JsonClient().post("/players", name="Ann", **body).json()["code"] == code
    assert not Player.objects.exists()
