import html
import re
from urllib.parse import quote

import pytest
from django.test import Client

from courses import cards, competitions
from friends.groups import membership
from players.models import OperatorAction, Player, Report
from tests.support import builders as make
from tests.support.builders import signed_in, text
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db

SPAM = "<b>BUY PILLS"


@pytest.fixture
def operator():
    return signed_in(Player.objects.create_superuser("root", PASSWORD))


def act(operator, player, action, **more):
    answer = operator.post(f"/operator/players/{player.pk}", {"action": action, **more})
    player.refresh_from_db()
    return answer


def test_a_name_picked_from_a_board_is_reported_hidden_and_shown_again(operator):
    course = make.course()
    card, namesake = (make.card_of(course, SPAM, [4] * 9) for _ in range(2))
    board = course.get_absolute_url()
    form = f"/report?page={board}"
    assert f'<option value="{card.pk}">' in text(Client().get(form))
    for _ in range(2):
        assert Client().post(form, {"card": card.pk, "reason": "An advert"}).url == board
    page = text(operator.get("/operator/"))
    assert "2 reports" in page
    assert "An advert" in page
    assert SPAM not in page
    assert f'/players/{card.player_id}"' in page
    assert f'/players/{namesake.player_id}"' not in page
    act(operator, card.player, "hide")
    act(operator, card.player, "hide")
    rows = make.JsonClient().get(f"/courses/{course.code}/leaderboard").json()["rows"]
    assert [row["player"]["name"] for row in rows] == [f"••• {card.player_id}", SPAM]
    assert not Report.objects.exists()
    act(operator, card.player, "show")
    assert card.player.name == SPAM
    assert [line.kind for line in OperatorAction.objects.order_by("id")] == ["hide", "show"]
    assert "hid the name of <bdi>&lt;b&gt;BUY" in text(operator.get("/operator/"))


def test_a_typed_name_is_matched_and_a_clubs_names_are_not_listed(operator):
    olive = make.club()
    member, event = make.member(olive, "Rude Name", make.guest("Al")), make.event(olive)
    make.enter(member, event, [4] * 9)
    for page in (event.get_absolute_url(), f"/c/{event.code}"):
        assert "Rude" not in text(Client().get("/report", {"page": page}))
    assert Client().post("/report?page=//elsewhere.example", {"name": "rude"}).url == "/"
    assert f'/players/{member.player_id}"' in text(operator.get("/operator/"))
    act(operator, member.player, "hide", reported="rude")
    assert not Report.objects.exists()


def test_boards_lead_to_the_report_page():
    olive, rude = make.club(), make.guest("Rude")
    browser, group = signed_in(olive.player), membership.create(olive.player, "Family")
    for path in (make.course().get_absolute_url(), make.event(olive).get_absolute_url()):
        assert f'data-report="/report?page={quote(path, safe="")}"' in text(browser.get(path))
    assert "&amp;name=Olive" in text(browser.get(f"/clubs/{olive.club.code}/members"))
    group.members.create(player=rude, since=group.open_from)
    card = make.score(cards.start(competitions.today(), rude), [5] * 9)
    for path, chosen in [
        ("/", f'<option value="{card.pk}" selected>'),
        (f"{group.get_absolute_url()}members", 'value="Rude"'),
    ]:
        link = re.search(r'href="(/report[^"]+)', text(browser.get(path)))[1]
        assert chosen in text(browser.get(html.unescape(link)))


def test_a_row_from_another_page_of_the_board_is_reported_by_its_name():
    course = make.course()
    make.card_of(course, "Ann", [4] * 9)
    link = f"/report?page={course.get_absolute_url()}&name=Rude&card=0"
    assert 'value="Rude"' in text(Client().get(link))
    Client().post(link, {"name": "Rude"})
    assert Report.objects.get().name == "Rude"


def test_reports_are_limited_and_can_be_dismissed(operator):
    answers = [Client().post("/report", {"name": "Ann"}) for _ in range(21)]
    assert "Too many reports" in text(answers[-1])
    assert Report.objects.count() == 20
    operator.post(f"/operator/reports/{Report.objects.last().pk}/dismiss")
    assert "No reports are waiting" in text(operator.get("/operator/"))


@pytest.mark.parametrize("hidden_first", [False, True])
def test_a_suspension_shuts_every_way_in_until_it_is_lifted(operator, hidden_first):
    ann = make.account("Ann", "ann")
    browser, script = signed_in(ann), make.api(ann)
    if hidden_first:
        act(operator, ann, "hide")
    act(operator, ann, "suspend")
    assert ann.name_hidden
    assert (browser.get("/account/").status_code, script.post("/groups").status_code) == (403, 401)
    for password, told in ((PASSWORD, True), ("a wrong one", False)):
        answer = Client().post("/signin", {"username": "ann", "password": password})
        assert ("suspended" in text(answer)) == told
    act(operator, ann, "reinstate")
    assert (browser.get("/account/").status_code, ann.name_hidden) == (200, hidden_first)


def test_deactivating_in_the_admin_is_a_suspension(operator):
    ann = make.guest("Ann")
    for form, hidden in (({}, True), ({"is_active": "on"}, False)):
        operator.post(f"/admin/players/player/{ann.pk}/change/", form)
        ann.refresh_from_db()
        assert (ann.name_hidden, ann.is_active) == (hidden, not hidden)


def test_an_operator_cannot_be_suspended(operator):
    root = Player.objects.get()
    act(operator, root, "suspend")
    assert root.is_active
    assert not root.name_hidden


def test_the_page_shows_who_is_playing_and_mail_that_failed(operator, settings, monkeypatch):
    def refuse(*_):
        raise OSError("mailbox full")

    settings.EMAIL_HOST = "localhost"
    monkeypatch.setattr("players.mail.send_mail", refuse)
    ann = make.account("Ann", "ann")
    Player.objects.update(email="ann@example.org")
    cards.start(make.course(), ann)
    Client().post("/recover/mail", {"username": "ann"})
    page = text(operator.get("/operator/"))
    assert "mailbox full" in page
    assert "Players online</dt><dd>1<" in page


def test_the_about_page_gives_the_contact_as_text(settings):
    settings.CONTACT = "Pat <pat@example.org>"
    page = text(Client().get("/about"))
    assert "pat@example.org" in page
    assert "<pat@" not in page


class TestPrivateServer:
    @pytest.fixture(autouse=True)
    def private(self, settings):
        settings.INVITE_ONLY = True

    def test_a_stranger_sees_no_board_and_cannot_become_a_player(self):
        course, daily = make.course(), competitions.today()
        for each in (course, daily):
            make.card_of(each, "Insider", [4] * 9)
        pages = ["/", "/new", "/signup", "/daily/", "/groups/new", f"/c/{daily.code}"]
        pages += [f"/signup?next=/c/{daily.code}", f"/report?page=/c/{course.code}"]
        form = {"name": "Eve", "your_name": "Eve", "username": "eve", "password": PASSWORD}
        for page in pages:
            for answer in (Client().get(page, follow=True), Client().post(page, form, follow=True)):
                assert "Insider" not in text(answer)
                assert "To join, open a link" in text(answer)
        link, script = course.get_absolute_url(), make.JsonClient()
        for answer in (Client().get(link), Client().post(link, {"name": " "})):
            assert answer.status_code == 200
            assert "Insider" not in text(answer)
        assert script.get(f"/courses/{course.code}/leaderboard").status_code == 401
        for invite in (None, "", "nonsense", daily.code, ["x"], "\0"):
            answer = script.post("/players", name="Eve", invite=invite)
            assert answer.json()["code"] == "invite_needed"
        assert not Player.objects.filter(name="Eve").exists()

    def test_each_kind_of_link_lets_a_new_player_in(self):
        olive = make.club()
        course, group = make.course(), membership.create(olive.player, "Family")
        make.card_of(competitions.today(), "Insider", [4] * 9)
        links = [course.get_absolute_url(), group.invite_path, f"/join/{olive.club.invite}"]
        for number, link in enumerate(links):
            browser = Client()
            assert browser.post(link, {"name": f"New {number}"}).status_code == 302
            assert "Insider" in text(browser.get("/"))
            assert Client().get("/signup", {"next": link}).status_code == 200
            made = make.JsonClient().post("/players", name="Bot", invite=f"https://golf.test{link}")
            assert made.status_code == 201


def test_a_finished_card_leads_to_the_report_of_its_board():
    player, course = make.guest(), make.course()
    card = make.score(cards.start(course, player), [5] * 9)
    page = signed_in(player).get(f"/rounds/{card.pk}/card").text
    assert f'data-report="/report?page={quote(course.get_absolute_url(), safe="")}"' in page
