"""One person on any device: saying who you are, and a lost phone."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from common.errors import Conflict, Forbidden, NotFound
from courses import cards, competitions
from friends.groups import membership, places
from friends.groups.streaks import streak
from identity import changes
from identity.models import DeviceRequest
from tests.support import builders as make
from tests.support.builders import signed_in, text, totalling
from tests.support.phones import lost_link, new_phone, picks, says_i_am, who
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


@pytest.fixture
def family(clock):
    """The places of Mum, who made the group, Dad and Gran."""
    group = membership.create(make.guest("Mum"), "The Lees")
    others = [membership.join(group, make.guest(name)) for name in ("Dad", "Gran")]
    return group.members.get(maker=True), *others


def link(member):
    return member.group.invite_path


def plays(player, total, holes=9):
    return make.score(cards.start(competitions.today(), player), totalling(total)[:holes])


def day_of(member):
    board = make.api(member.player).get(f"/groups/{member.group.code}/daily").json()
    rows = [(row["player"]["name"], row["total"]) for row in board["rows"] + board["others"]]
    return rows, [each["name"] for each in board["yet_to_play"]]


def at_a_group():
    group = membership.create(gran := make.guest("Gran"), "The Lees")
    return gran, group.invite_path


def at_a_club():
    olive = make.club()
    return make.member(olive, "Gran").player, f"/join/{olive.club.invite}"


def at_a_course():
    card = cards.start(make.course(), make.guest("Gran"))
    return card.player, card.competition.get_absolute_url()


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("where", [at_a_group, at_a_club, at_a_course])
def test_a_name_that_is_there_asks_its_player_who_lets_the_device_in(where, private, settings):
    settings.INVITE_ONLY = private
    gran, path = where()
    old = signed_in(gran)
    new, request = says_i_am(path, " gran")
    assert who(new) is None
    assert f'id="number">{request.number}<' in text(new.get("/i-am/waiting"))
    assert "still waiting" in text(new.get("/about"))
    shown = re.findall(r'name="number" value="(\d+)"', text(old.get("/history/")))
    assert len(shown) == 4
    assert str(request.number) in shown
    picks(old, request)
    assert who(new) == who(old) == gran
    assert new.get(f"/i-am/waiting?next={path}").url == path
    assert 'name="number"' not in text(old.get("/history/"))


def test_strangers_on_the_daily_course_share_names_and_cannot_ask(clock):
    page = plays(make.guest("Gran"), 50).competition.get_absolute_url()
    assert Client().post(page, {"name": "Gran"}).url.startswith("/rounds/")
    assert Client().post(f"/i-am?at={page}&name=Gran").url == page
    assert not DeviceRequest.objects.exists()


def test_someone_else_needs_a_name_that_tells_them_apart(family):
    mum, _, _ = family
    assert Client().post(link(mum), {"name": "GRAN"}).url.startswith("/i-am")
    other = signed_in(make.guest("Gran"))
    question = other.post(link(mum)).url
    assert (
        other.post(other.post(question, {"name": "Gran B"}).url).url == mum.group.get_absolute_url()
    )
    assert [each.name for each in mum.group.members.order_by("id")][2:] == ["Gran", "Gran B"]


def test_a_wrong_number_refuses_it_for_good_and_nobody_else_can_answer(family):
    mum, dad, gran = family
    old = signed_in(gran.player)
    new, request = says_i_am(link(mum), "Gran")
    for other in (mum, dad):
        assert picks(signed_in(other.player), request).status_code == 404
    picks(new, request)
    picks(old, request, next(each for each in request.choices if each != request.number))
    assert picks(old, request).status_code == 404
    assert who(new) is None
    assert "was not let in" in text(new.get("/i-am/waiting"))


def test_requests_are_limited_and_asking_again_is_one_request(family):
    mum, _, gran = family
    signed_in(gran.player)
    first, _ = says_i_am(link(mum), "Gran")
    says_i_am(link(mum), "Gran", first)
    for _ in range(4):
        says_i_am(link(mum), "Gran")
    assert gran.player.messages.count() == 3
    for number in range(12):
        says_i_am(link(mum), "Gran", REMOTE_ADDR=f"10.0.0.{number}")
    assert gran.player.messages.count() == 10


def test_a_device_with_its_own_rounds_is_asked_and_its_other_devices_come_along(family):
    mum, _, _ = family
    old, twin = signed_in(mum.player), make.guest("Mum")
    plays(mum.player, 60)
    plays(twin, 50)
    twins_other = signed_in(twin)
    new, request = says_i_am(link(mum), "Mum", signed_in(twin))
    picks(old, request)
    page = new.get("/i-am/waiting", follow=True)
    assert "this device’s round (50) was started later" in text(page)
    assert mum.player.cards.count() == 1
    new.post("/account/bring-along", {"bring": "1"})
    assert who(twins_other) == mum.player
    assert day_of(mum) == ([("Mum", 60)], ["Dad", "Gran"])


def test_cancelling_goes_back_to_whoever_was_playing(family):
    twin = make.guest("Mum")
    new, _ = says_i_am(link(family[0]), "Mum", signed_in(twin))
    new.post("/i-am/waiting", {"cancel": "1"})
    assert (who(new), family[0].player.messages.count()) == (twin, 0)


@pytest.mark.parametrize("holes", [2, 9])
def test_a_lost_phones_place_keeps_its_one_round_and_its_streak_everywhere(family, clock, holes):
    mum, dad, gran = family
    before, old = gran.player, signed_in(gran.player)
    elsewhere = membership.create(make.guest("Pal"), "Bridge").members.get()
    membership.join(elsewhere.group, before)
    private = cards.start(make.course(), before)
    plays(before, 70)
    clock.shift(DAY)
    today = plays(before, 65, holes)

    new, request = says_i_am(link(mum), "Gran")
    new.post("/i-am/waiting", {"lost": "1"})
    assert picks(signed_in(dad.player), request).status_code == 404
    picks(signed_in(mum.player), request)

    now = who(new)
    assert now != before
    assert (streak(now, competitions.current_day()).days, list(before.cards.all())) == (
        1 + (holes == 9),
        [private],
    )
    assert day_of(mum) == ([("Gran", today.total)], ["Mum", "Dad"])
    assert day_of(elsewhere) == ([("Gran", today.total)], ["Pal"])
    with pytest.raises(Conflict, match="one attempt"):
        cards.start(competitions.today(), before)
    if holes == 9:
        with pytest.raises(Conflict, match="one attempt"):
            cards.start(competitions.today(), now)
    else:
        assert cards.start(competitions.today(), now) == today

    told = re.search(r'href="(/i-am[^"]+)', text(old.get("/")))[1]
    old.post(told)
    picks(new, DeviceRequest.objects.get())
    assert who(old) == now


def test_a_place_that_moves_twice_in_a_day_leaves_no_phone_a_second_round(family, clock):
    mum, _, gran = family
    first, account = gran.player, make.account()
    card = plays(first, 65)
    second = new_phone(mum, gran)
    third = new_phone(mum, gran)
    assert third.cards.get() == card
    for player in (first, second, third):
        with pytest.raises(Conflict, match="one attempt"):
            cards.start(competitions.today(), player)

    changes.merge(first, account)
    changes.merge(second, account)
    with pytest.raises(Conflict, match="one attempt"):
        cards.start(competitions.today(), account)
    clock.shift(DAY)
    assert cards.start(competitions.today(), account).ranked


def test_with_no_device_to_answer_from_whoever_can_vouch_is_asked_at_once(clock):
    olive = make.club()
    gran = make.member(olive, "Gran")
    card = make.enter(gran, make.event(olive), [4])
    new, request = says_i_am(f"/join/{olive.club.invite}", "Gran")
    assert "Olive" in text(new.get("/i-am/waiting"))
    picks(signed_in(olive.player), request)
    assert who(new).cards.get() == card


def test_a_lost_phone_link_opened_by_the_wrong_relative_merges_nobody(family):
    mum, dad, gran = family
    path, dads = f"/g/back/{lost_link(mum, gran)}", signed_in(dad.player)
    card = plays(gran.player, 50)
    assert "This link is for <bdi>Gran" in text(dads.get(path))
    dads.post(path, {"mine": "1"})
    assert (mum.group.members.present().count(), dad.player.cards.count()) == (3, 0)
    assert who(dads).cards.get() == card


def test_a_maker_is_vouched_for_by_anyone_and_can_undo_it_for_a_week(family, clock):
    mum, dad, gran = family
    real, card = mum.player, plays(mum.player, 50)
    old = signed_in(real)
    new, request = says_i_am(link(mum), "Mum")
    new.post("/i-am/waiting", {"lost": "1"})
    picks(signed_in(dad.player), request)
    mum.refresh_from_db()
    assert (mum.player, mum.maker) == (who(new), True)
    for forbidden in (membership.remove, lost_link, lambda *two: places.merge(mum, *two)):
        with pytest.raises(Forbidden):
            forbidden(mum, gran)
    with pytest.raises(Conflict, match="for a week"):
        changes.merge(mum.player, dad.player)
    membership.leave(mum)

    clock.shift(6 * DAY)
    old.post(re.search(r'action="(/groups/undo/\d+)', text(old.get("/")))[1])
    assert mum.group.members.present().get(maker=True).player == real
    assert real.cards.get() == card
    assert new.get(mum.group.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("then_deleted", [False, True])
def test_a_maker_takes_back_rounds_that_have_moved_on_through_another_group(family, then_deleted):
    mum, dad, _ = family
    real, card = mum.player, plays(mum.player, 50)
    other = membership.create(make.guest("Sam"), "Elsewhere")
    third = new_phone(other.members.get(), membership.join(other, new_phone(dad, mum)))
    assert third.cards.get() == card
    if then_deleted:
        changes.delete(third)
    places.undo(real, mum.pk)
    assert real.cards.get() == card


def test_a_claimant_who_undoes_a_second_claim_does_not_end_the_makers_week(family):
    mum, dad, gran = family
    real, card = mum.player, plays(mum.player, 50)
    claimant = new_phone(dad, mum)
    second = new_phone(dad, mum)
    with pytest.raises(Forbidden):
        membership.remove(places.undo(claimant, mum.pk), gran)
    assert not places.undo(real, mum.pk).on_trial
    assert real.cards.get() == card
    for loser in (claimant, second):
        with pytest.raises(NotFound):
            places.undo(loser, mum.pk)


def test_a_place_that_has_just_changed_hands_is_changed_with_its_new_holder_locked(
    family, monkeypatch
):
    mum, _, gran = family
    stale, locked = mum.group.members.get(pk=gran.pk), []
    holder = new_phone(mum, gran)
    monkeypatch.setattr("players.accounts.lock_player", locked.append)
    lost_link(mum, stale)
    assert locked[-1] == holder


def test_after_a_week_the_makers_new_device_runs_the_group(family, clock):
    mum, dad, gran = family
    before = mum.player
    new_phone(dad, mum)
    clock.shift(7 * DAY + timedelta(minutes=1))
    membership.remove(mum, gran)
    with pytest.raises(NotFound):
        places.undo(before, mum.pk)


def test_the_maker_sees_both_and_makes_one_of_mum_and_mum_2(family, clock):
    mum, dad, gran = family
    twin = membership.join(mum.group, make.guest("Gran"))
    twins, makers = signed_in(twin.player), signed_in(mum.player)
    plays(gran.player, 61)
    clock.shift(DAY)
    plays(twin.player, 62)
    assert "/i-am?at=" in text(twins.get(mum.group.get_absolute_url()))
    path = re.search(
        r'href="([^"]+same-person[^"]+)', text(makers.get(mum.group.get_absolute_url()))
    )
    path = path[1].replace("&amp;", "&")
    assert re.findall(r"Last round: (\d+)", text(makers.get(path))) == ["61", "62"]
    assert signed_in(dad.player).post(path).status_code == 403
    makers.post(path)
    table = make.api(mum.player).get(f"/groups/{mum.group.code}/table").json()["rows"]
    assert (table[0]["player"]["name"], table[0]["played"]) == ("Gran", 2)
    assert (len(table), streak(gran.player, competitions.current_day()).days) == (3, 2)
    assert day_of(mum) == ([("Gran", 62)], ["Mum", "Dad"])
    assert "had you twice" in text(twins.get("/"))


def test_a_round_of_three_holes_helps_the_maker_tell_two_members_apart(family):
    _, dad, _ = family
    card = plays(dad.player, 50, holes=3)
    assert dad.last_daily == card


@pytest.mark.parametrize("way", ["a password", "I am"])
def test_whoever_found_a_phone_gets_nothing_once_it_is_signed_out(way, clock):
    ann, finder = make.guest("Ann"), make.account("Ann")
    card, found, finders = plays(ann, 50), signed_in(ann), signed_in(finder)
    lost = ann.devices.get()
    if way == "a password":
        found.post("/signin", {"username": finder.username, "password": PASSWORD})
    else:
        _, request = says_i_am(membership.create(finder, "Mine").invite_path, "Ann", found)
    signed_in(ann).post(f"/account/devices/{lost.pk}/sign-out")
    if way == "I am":
        picks(finders, request)
    assert who(found) == finder
    found.post("/account/bring-along", {"bring": "1"})
    assert ann.cards.get() == card


def test_a_request_that_is_put_off_waits_under_you(family):
    mum, _, gran = family
    old = signed_in(gran.player)
    new, request = says_i_am(link(mum), "Gran")
    old.post(re.search(r'action="([^"]+)"[^\n]*>Later<', text(old.get("/history/")))[1])
    assert 'name="number"' not in text(old.get("/history/"))
    page = text(old.get("/account/"))
    assert (page.count('name="number"'), ">Later<" in page) == (4, False)
    picks(old, request)
    assert who(new) == gran.player


def test_a_makers_rounds_cannot_be_deleted_while_she_can_still_take_them_back(family, clock):
    mum, dad, _ = family
    real, card = mum.player, plays(mum.player, 50)
    claimant = new_phone(dad, mum)
    with pytest.raises(Conflict, match="for a week"):
        changes.delete(claimant)
    places.undo(real, mum.pk)
    changes.delete(claimant)
    assert real.cards.get() == card


def test_a_request_over_the_limit_leaves_whoever_was_playing_signed_in(family):
    mum, _, gran = family
    signed_in(gran.player)
    for _ in range(3):
        says_i_am(link(mum), "Gran")
    phone = signed_in(other := make.account("Gran"))
    assert "too often" in text(phone.post(phone.post(link(mum)).url, follow=True))
    assert who(phone) == other
