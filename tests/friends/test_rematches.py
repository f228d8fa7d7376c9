"""One rematch for everybody, where it waits, and the running score."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.urls import reverse

from clubs.members import names
from courses import cards, competitions
from courses.models import Competition
from friends.rematches import asking, running_score
from friends.rooms import attendance
from golfengine import Rules, Undo
from history import rivals
from identity import changes
from moderation import actions
from tests.support import builders as make
from tests.support.builders import ADDRESS, signed_in, text, totalling


def finish(player, course, total=50):
    return make.score(cards.start(course, player), totalling(total))


def wins(course):
    course.refresh_from_db()
    return [(each.card.shown_name, each.count) for each in running_score.wins(course)]


@pytest.fixture
def ann(db):
    return make.guest("Ann")


@pytest.fixture
def bob(db):
    return make.guest("Bob")


@pytest.fixture
def played(ann, bob):
    course = make.course(rules=Rules.WRAP, undo=Undo.NONE, hints=False)
    finish(ann, course, 40)
    finish(bob, course, 50)
    return course


def test_everyone_who_finished_gets_the_same_course_on_the_same_terms(played, ann, bob):
    path = f"/courses/{played.code}"
    assert make.api(ann).get(path).json()["rematch"] is None
    made = make.api(ann).post(f"{path}/rematch").json()
    assert make.api(bob).post(f"{path}/rematch").json() == made
    assert make.api(bob).get(path).json()["rematch"] == made["code"]
    assert (made["rules"], made["undo"], made["hints"]) == ("wrap", "none", False)
    assert made["deals"] != played.public_deals
    assert made["name"] == "Rematch 1: Old Course"


def test_nobody_else_may_ask(played, bob):
    halfway = make.card_of(played, "Cy", [5] * 8).player
    competitions.remove_entry(played, bob.cards.get().pk)
    for player in (make.guest("Dee"), halfway, bob):
        assert make.api(player).post(f"/courses/{played.code}/rematch").status_code == 403
        assert signed_in(player).post(f"/c/{played.code}/rematch").status_code == 403
        assert "/rematch" not in text(signed_in(player).get(played.get_absolute_url()))
    assert Competition.objects.count() == 1


def test_four_who_ask_at_once_get_one_course(server):
    players = [server.player(name) for name in "ABCD"]
    code = players[0].course()
    for player in players:
        with player.table(player.start(code)) as table:
            table.play("f" * 9)
    with ThreadPoolExecutor(4) as pool:
        made = pool.map(lambda player: player.post(f"/courses/{code}/rematch")["code"], players)
    assert set(made) == {players[0].get(f"/courses/{code}")["rematch"]}


def test_the_button_goes_to_the_first_tee_and_the_others_are_told(played, ann, bob):
    client, url = signed_in(ann), f"/c/{played.code}/rematch"
    table = client.post(url).url
    assert client.post(url).url == table == ann.cards.playing().get().get_absolute_url()
    for page in (played, bob.cards.get()):
        assert "<bdi>Ann</bdi> wants a rematch" in text(signed_in(bob).get(page.get_absolute_url()))
    played.refresh_from_db()
    finish(ann, played.rematch)
    assert client.post(url).url == played.rematch.get_absolute_url()
    assert ann.cards.count() == 2


def test_it_waits_until_it_is_started_or_a_fortnight_has_passed(clock, played, ann, bob):
    made = asking.rematch(played, ann, ADDRESS)
    cards.start(made, ann)
    waiting = [asking.waiting_for(player) for player in (ann, bob, make.guest("Cy"))]
    assert waiting == [[], [made], []]
    clock.shift(timedelta(days=15))
    assert asking.waiting_for(bob) == []


def test_the_score_counts_outright_wins_and_follows_merges_and_deletions(played, ann, bob):
    course = played
    for anns, bobs in [(60, 50), (45, 45), (70, 30), (20, None)]:
        course = asking.rematch(course, ann, ADDRESS)
        finish(ann, course, anns)
        if bobs:
            finish(bob, course, bobs)
    assert course.name == "Rematch 4: Old Course"
    assert wins(played) == wins(course) == [("Bob", 2), ("Ann", 1)]
    assert "Wins so far" in text(signed_in(ann).get(course.get_absolute_url()))

    robert = make.account("Robert")
    changes.merge(bob, robert)
    assert asking.waiting_for(robert) == [course]
    finish(robert, course, 10)
    assert wins(course) == [("Robert", 3), ("Ann", 1)]
    changes.delete(ann)
    assert wins(course) == [("Robert", 3), ("Former player", 1)]


def test_a_rematch_that_went_with_its_askers_account_can_be_asked_for_again(played, ann, bob):
    gone = asking.rematch(played, ann, ADDRESS)
    changes.delete(ann)
    assert asking.waiting_for(bob) == []
    assert asking.rematch(played, bob, ADDRESS).code != gone.code


def test_a_head_to_head_rematch_is_the_shared_courses_own(played, ann, bob):
    url = signed_in(ann).post(f"/history/rivals/{bob.pk}").url
    assert url == asking.rematch(played, bob, ADDRESS).get_absolute_url()


def test_after_a_daily_course_it_reaches_that_rival_alone(ann, bob):
    daily, stranger = competitions.today(), make.guest("Cy")
    for player in (ann, bob, stranger):
        card = finish(player, daily)
    assert "/rematch" not in text(signed_in(stranger).get(card.get_absolute_url()))
    url = signed_in(ann).post(f"/history/rivals/{bob.pk}").url
    assert signed_in(bob).post(f"/history/rivals/{ann.pk}").url == url
    robert = make.account("Robert")
    changes.merge(bob, robert)
    (waiting,) = asking.waiting_for(robert)
    assert (waiting.get_absolute_url(), waiting.creator, waiting.sealed) == (url, ann, False)
    assert asking.waiting_for(stranger) == []


def test_a_suspended_players_rematch_waits_for_nobody(played, ann, bob):
    made, operator = asking.rematch(played, ann, ADDRESS), make.account("Operator")
    actions.act(operator, actions.Kind.SUSPEND, ann)
    assert asking.waiting_for(bob) == []
    actions.act(operator, actions.Kind.REINSTATE, ann)
    assert asking.waiting_for(bob) == [made]


def test_whoever_asks_first_does_not_take_over_and_someone_removed_is_told(ann, bob):
    course, cat = make.course(creator=ann), make.guest("Cat")
    finish(bob, course, 50), finish(cat, course, 45)
    again = asking.rematch(course, bob, ADDRESS)
    remove = reverse("remove-entry", args=[again.code, finish(cat, again, 30).pk])
    told = "Your round was taken off this board."
    assert signed_in(bob).post(remove).status_code == 404
    assert told not in text(signed_in(cat).get("/"))
    assert signed_in(ann).post(remove).status_code == 302
    for page in ("/", again.get_absolute_url()):
        assert told in text(signed_in(cat).get(page))


@pytest.mark.parametrize("renamed", [False, True])
def test_two_sams_keep_their_labels_through_a_rematch(db, renamed):
    course, sam, second = make.course(), make.guest("Sam"), make.guest("Al" if renamed else "Sam")
    finish(sam, course, 40), finish(second, course, 50)
    again = asking.rematch(course, second, ADDRESS)
    card = finish(second, again, 60)
    changes.rename(second, "Sam")
    for page in ("/", course.get_absolute_url()):
        assert "<bdi>Sam (2)</bdi> wants a rematch" in text(signed_in(sam).get(page))
    room = attendance.read(again.pk, None, {sam.pk, second.pk}, {}).entries
    assert (room[sam.pk].namesake, room[second.pk].shown(0)["namesake"]) == (1, 2)
    assert finish(sam, again, 40).label == "Sam"
    table = [(each.card.label, each.count) for each in running_score.wins(again)]
    assert table == [("Sam", 2), ("Sam (2)", 0)]
    for page in ("rivals", []), ("versus", [second.pk]), ("watch", [card.pk]), ("card", [card.pk]):
        assert "<bdi>Sam (2)</bdi>" in text(signed_in(sam).get(reverse(page[0], args=page[1])))


def test_rivals_go_by_their_present_names(ann, bob, clock, quick_dailies):
    olive = make.club()
    member = make.member(olive, "Ann L", ann)
    dee = make.member(olive, "Dee", make.guest("A private name"))
    event = make.event(olive)
    for each in (member, dee):
        make.enter(each, event, totalling(45))
    finish(ann, competitions.today()), finish(bob, competitions.today())
    clock.shift(timedelta(days=1))
    changes.rename(bob, "Al"), names.rename(olive, dee, "Dee W")
    assert [rival.shown for rival in rivals.recent_rivals(ann)] == ["Al", "Dee W"]
    assert "You v <bdi>Al</bdi>" in text(signed_in(ann).get(reverse("versus", args=[bob.pk])))
