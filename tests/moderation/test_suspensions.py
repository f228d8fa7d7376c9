"""A suspension can be undone, strands nobody, and keeps its player out of a private server."""

import pytest
from django.test import Client

from clubs.members import joining, roles
from common.errors import Conflict
from courses import cards
from friends.groups import membership
from moderation import actions
from players.models import Player
from tests.support import builders as make
from tests.support.builders import signed_in, text
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db

TOLD = "has suspended you"


@pytest.fixture
def root():
    return Player.objects.create_superuser("root", PASSWORD)


@pytest.fixture
def private(settings):
    settings.INVITE_ONLY = True


def lets_in(link):
    """By the page and by the API alike."""
    by_call = make.JsonClient().post("/players", name="Bot", invite=link).status_code == 201
    name = f"New {Player.objects.count()}"
    Client().post(link, {"name": name})
    assert Player.objects.filter(name=name).exists() == by_call
    return by_call


@pytest.mark.parametrize("is_private", [False, True])
def test_a_suspended_guest_is_told_makes_no_new_guest_and_is_restored(root, settings, is_private):
    settings.INVITE_ONLY = is_private
    browser, link = Client(), make.course().get_absolute_url()
    table = browser.post(link, {"name": "Ann"}).url
    ann = Player.objects.get(name="Ann")
    actions.act(root, "suspend", ann)
    account = {"name": "Ann", "username": "ann", "password": PASSWORD}
    for answer in (browser.get("/"), browser.post(link, account), browser.post("/signup", account)):
        assert (answer.status_code, TOLD in text(answer)) == (403, True)
    assert set(Player.objects.all()) == {root, ann}
    assert browser.get("/about").status_code == 200
    actions.act(root, "reinstate", ann)
    assert browser.get(table).status_code == 200
    assert browser.get("/account/").context["user"].name == "Ann"


def test_someone_else_can_sign_in_on_that_device_and_signing_out_is_no_way_round(root):
    browser = signed_in(ann := make.guest())
    actions.act(root, "suspend", ann)
    browser.post("/signin", {"username": "root", "password": PASSWORD})
    assert browser.get("/account/").context["user"] == root
    browser.post("/switch")
    assert TOLD in text(browser.post(make.course().get_absolute_url(), {"name": "Ann"}))


def test_a_club_and_a_group_pass_on_and_lifting_gives_her_part_back(root):
    olive = make.club()
    suspended, heir = (make.member(olive, name, make.account()) for name in ("Sue", "Heir"))
    group = membership.create(olive.player, "Family")
    for member in (suspended, heir):
        membership.join(group, member.player)
    for member in (suspended, olive):
        actions.act(root, "suspend", member.player)
    assert list(olive.club.members.organisers()) == [heir]
    assert membership.in_group(heir.player, group.code).maker
    assert "•••" not in text(Client().get(group.invite_path))
    heir.refresh_from_db()
    with pytest.raises(Conflict, match="needs an organiser"):
        roles.set_organiser(heir, heir, False)
    with pytest.raises(Conflict, match="needs an organiser"):
        roles.hand_over(heir, suspended)
    actions.act(root, "reinstate", olive.player)
    assert set(olive.club.members.organisers()) == {olive, heir}
    assert membership.in_group(olive.player, group.code).maker


def test_the_only_operator_cannot_delete_her_account_or_give_up_staff(root):
    browser, admin = signed_in(root), f"/admin/players/player/{root.pk}/change/"
    refused = "A server needs an operator"
    assert refused in text(browser.post("/account/delete", {"current": PASSWORD}))
    assert refused in text(browser.post(admin, {"is_active": "on", "is_superuser": "on"}))
    assert "cannot be suspended" in text(browser.post(admin, {"is_staff": "on"}))
    assert Player.objects.filter(is_staff=True, is_active=True).get() == root
    Player.objects.create_superuser("second", PASSWORD)
    browser.post("/account/delete", {"current": PASSWORD})
    assert Player.objects.get().username == "second"


def test_a_suspended_players_links_stop_inviting(root, private):
    olive = make.club()
    heir = make.member(olive, "Heir", make.account())
    joining.add_roster(olive, ["Doris"])
    course = make.course(creator=olive.player).get_absolute_url()
    group = membership.create(olive.player, "Family")
    slip = olive.club.members.get(name="Doris").link
    actions.act(root, "suspend", olive.player)
    assert not any(map(lets_in, [course, group.invite_path, f"/join/{olive.club.invite}"]))
    assert Client().get(f"/member/{slip}").status_code == 404
    assert signed_in(heir.player).get(course).status_code == 200
    olive.club.refresh_from_db()
    assert lets_in(f"/join/{olive.club.invite}")
    actions.act(root, "reinstate", olive.player)
    assert lets_in(course)


def test_the_operator_can_end_any_link(root, private):
    olive, operator = make.club(), signed_in(root)
    joining.add_roster(olive, ["Doris"])
    course, group = make.course(), membership.create(olive.player, "Family")
    card = cards.start(course, olive.player)

    def end(link):
        form = {"link": f"https://golf.test{link}"}
        return text(operator.post("/operator/end-link", form, follow=True))

    for link in (course.get_absolute_url(), group.invite_path, f"/join/{olive.club.invite}"):
        assert lets_in(link)
        assert "ended a link" in end(link)
        assert not lets_in(link)
    end(slip := f"/member/{olive.club.members.get(name='Doris').link}")
    assert Client().get(slip).status_code == 404
    assert signed_in(olive.player).get(card.get_absolute_url()).status_code == 200
    for nonsense in ("", "/c/nothing", "/\0"):
        assert "lets nobody in" in end(nonsense)
