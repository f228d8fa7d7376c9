import re

import pytest
from django.apps import apps
from django.test import Client

from common.errors import Refusal
from courses import cards, competitions
from friends.groups import membership, places
from friends.groups.models import Group
from friends.groups.streaks import streak
from identity import changes
from moderation import actions
from tests.support import builders as make
from tests.support import phones
from tests.support.builders import signed_in, summary, text
from tests.support.groups import DAY, family, go_round, place, table

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "quick_dailies")]


def test_a_days_points_and_board_through_the_api():
    ann, bob, cat, dee = (make.guest(name) for name in ("Ann", "Bob", "Cat", "Dee"))
    made = make.api(ann).post("/groups", name="The Lees").json()
    for player in (bob, cat, dee, dee):
        assert make.api(player).post(f"/group-invites/{made['invite']}").status_code == 200
    for player, total in ((ann, 40), (bob, 52), (cat, 52), (make.guest("Stranger"), 30)):
        go_round(player, total)
    make.score(cards.start(competitions.today(), dee), [1, 1])
    group = Group.objects.get(code=made["code"])
    assert table(group, dee) == [
        (1, "Ann", 3, 1),
        (2, "Bob", 1.5, 1),
        (2, "Cat", 1.5, 1),
        (4, "Dee", 0, 0),
    ]
    board = make.api(ann).get(f"/groups/{group.code}/daily").json()
    assert summary(board) == [("1", "Ann"), ("T2", "Bob"), ("T2", "Cat"), ("playing", "Dee")]
    assert board["me"]["position"] == 1


def test_a_round_counts_in_every_group_from_the_day_of_joining(clock):
    (home, ann), (work, bob) = family("Ann"), family("Bob")
    go_round(ann, 40)
    clock.shift(DAY)
    go_round(ann, 40)
    membership.join(work, ann)
    assert table(home, ann) == [(1, "Ann", 2, 2)]
    assert table(work, bob) == [(1, "Ann", 1, 1), (2, "Bob", 0, 0)]
    assert make.api(bob).get(f"/groups/{work.code}/daily?date=2026-10-01").json()["rows"] == []
    assert (membership.group_mates(ann.pk), membership.group_mates(bob.pk)) == ({bob.pk}, {ann.pk})


def test_a_leavers_past_days_stand_and_days_away_never_count(clock):
    group, ann, bob = family("Ann", "Bob")
    for day in range(4):
        go_round(ann, 50), go_round(bob, 40)
        if day == 1:
            membership.leave(place(group, bob))
            assert table(group, ann) == [(1, "Ann", 2, 2), (1, "Bob", 2, 1)]
            assert membership.group_mates(ann.pk) == set()
        if day == 3:
            membership.join(group, bob)
        clock.shift(DAY)
    assert table(group, ann) == [(1, "Ann", 4, 4), (1, "Bob", 4, 2)]


def test_a_month_has_a_winner_once_it_is_over_and_keeps_it(clock):
    group, ann, bob = family("Ann", "Zebedee")
    go_round(ann, 50), go_round(bob, 40)
    winners = f"/groups/{group.code}/winners"
    assert "Zebedee" not in text(signed_in(ann).get(winners))
    clock.shift(31 * DAY)
    assert table(group, ann) == [(1, "Ann", 0, 0), (1, "Zebedee", 0, 0)]
    page = text(signed_in(ann).get(winners))
    assert re.search(r"October 2026</p>\s*<strong>.*<bdi>Zebedee", page)
    changes.delete(bob)
    assert table(group, ann, "?month=2026-10") == [(1, "Former player", 2, 1), (2, "Ann", 1, 1)]
    assert "Zebedee" not in str([list(model.objects.values()) for model in apps.get_models()])


def test_a_last_hole_left_unconfirmed_counts_once_the_day_has_closed(clock):
    group, ann = family("Ann")
    make.play(cards.start(competitions.today(), ann), confirm_last=False)
    clock.shift(DAY)
    assert table(group, ann) == [(1, "Ann", 1, 1)]


@pytest.mark.parametrize(
    ("days", "lengths", "forgiven"),
    [
        ("xxx..x", "123331", "....F."),
        ("xx.xx.xx", "12234412", "...FFF.."),
        ("x.xxxxx.x", "112345661", "..FFFFFF."),
        ("x.xxxxxx.x", "1123456778", "..FFFFFF.F"),
    ],
)
def test_a_streak_forgives_one_day_in_seven_and_says_so(
    clock, monkeypatch, days, lengths, forgiven
):
    monkeypatch.setattr("friends.groups.streaks._RECENT_DAYS", 2)
    (group, ann), seen, said = family("Ann"), "", ""
    browser = signed_in(ann)
    for plays in days:
        make.score(cards.start(competitions.today(), ann), [5] * (3 if plays == "x" else 2))
        seen += str(streak(ann, competitions.current_day()).days)
        said += "F" if "is forgiven" in text(browser.get(group.get_absolute_url())) else "."
        clock.shift(DAY)
    assert (seen, said) == (lengths, forgiven)


def test_a_link_and_a_name_are_all_it_takes():
    maker, friend = Client(), Client()
    page = maker.post("/groups/new", {"name": "The Lees", "your_name": "Sam"}, follow=True)
    link = re.search(r"/g/\w+", text(page))[0]
    assert friend.get(link).status_code == 200
    assert Group.objects.get().members.count() == 1
    page = friend.post(link, {"name": "Sam B"}, follow=True)
    assert "<bdi>Sam B</bdi>" in text(page)
    assert friend.get(link).url == Group.objects.get().get_absolute_url()


def test_the_text_for_the_chat():
    group, ann, dan = family("Ann", "דן")
    go_round(ann, 52), go_round(dan, 40)
    lines = signed_in(ann).get(group.get_absolute_url()).context["chat"].splitlines()
    assert lines == [
        "⛳ \u2068The Lees\u2069, 1 October",
        "🥇 \u2068דן\u2069 40",
        "🥈 \u2068Ann\u2069 52",
        "Points this week: \u2068דן\u2069 2, \u2068Ann\u2069 1",
        f"http://testserver{group.invite_path}",
    ]


def test_someone_removed_needs_a_new_link_and_the_old_one_then_stops():
    group, ann, bob = family("Ann", "Bob")
    membership.remove(place(group, ann), place(group, bob))
    old = f"/group-invites/{group.invite}"
    assert make.api(bob).post(old).json()["code"] == "removed"
    membership.change_invite(place(group, ann))
    assert make.api(bob).post(old).status_code == 404
    assert make.api(bob).post(f"/group-invites/{Group.objects.get().invite}").status_code == 200


def test_a_group_passes_on_from_its_maker_and_goes_with_its_last_member():
    group, ann, bob, cat = family("Ann", "Bob", "Cat")
    changes.delete(ann)
    assert (place(group, bob).maker, place(group, cat).maker) == (True, False)
    for player in (bob, cat):
        membership.leave(place(group, player))
    assert not Group.objects.exists()


def test_a_group_does_not_pass_to_a_suspended_member():
    group, ann, bob, cat = family("Ann", "Bob", "Cat")
    actions.act(make.account("Operator"), actions.Kind.SUSPEND, bob)
    membership.leave(place(group, ann))
    assert group.members.get(maker=True).player == cat


def test_the_limits(monkeypatch):
    monkeypatch.setattr(membership, "MOST_GROUPS", 1)
    group, ann, *_ = family(*(f"Player {number}" for number in range(50)))
    assert "limit is 50" in text(Client().post(group.invite_path, {"name": "Late"}))
    assert not apps.get_model("players.Player").objects.filter(name="Late").exists()
    assert make.api(ann).post("/groups", name="Another").json()["code"] == "too_many_groups"


@pytest.mark.parametrize("finished_today", [False, True])
def test_a_new_phone_keeps_the_points_and_gives_no_second_go(clock, finished_today):
    group, ann, gran = family("Ann", "Gran")
    go_round(gran, 40)
    clock.shift(DAY)
    if finished_today:
        go_round(gran, 60)
    go_round(ann, 50)
    issued = signed_in(ann).post(
        f"/groups/{group.code}/members/{place(group, gran).pk}/link", follow=True
    )
    link, phone = re.search(r"/g/back/\w+", text(issued))[0], Client()
    assert phone.get(link).status_code == 200
    new = phone.post(link, follow=True).context["user"]
    if finished_today:
        assert phone.post(competitions.today().get_absolute_url()).status_code == 409
    else:
        go_round(new, 30)
    today = [(1, "Ann", 2, 1), (1, "Gran", 2, 2)]
    assert table(group, new) == (today if finished_today else [(1, "Gran", 3, 2), (2, "Ann", 1, 1)])
    assert "2-day streak" in text(phone.get(group.get_absolute_url()))
    assert signed_in(gran).get(group.get_absolute_url()).status_code == 404
    assert Client().post(link).status_code == 404


def test_someone_who_had_rejoined_is_joined_up_by_the_maker_and_never_by_a_link(clock):
    group, ann, gran, again = family("Ann", "Gran", "Granny")
    go_round(gran, 40)
    clock.shift(DAY)
    go_round(again, 40)
    with pytest.raises(Refusal, match="This link is for"):
        phones.new_phone(place(group, ann), place(group, gran), again)
    places.merge(place(group, ann), place(group, again), place(group, gran))
    assert table(group, ann) == [(1, "Granny", 2, 2), (2, "Ann", 0, 0)]


@pytest.mark.parametrize("both_were_in", [False, True])
def test_a_merge_carries_the_group_and_moves_nobody_elses_points(clock, both_were_in):
    (group, guest, bob), account = family("Guest", "Bob"), make.account("Ann")
    if both_were_in:
        membership.join(group, account)
    go_round(guest, 50), go_round(account, 45), go_round(bob, 40)
    clock.shift(DAY)
    go_round(guest, 40)
    changes.merge(guest, account)
    assert sorted(row[1:] for row in table(group, account)) == [
        ("Ann", 2, 2),
        ("Bob", 3 if both_were_in else 2, 1),
    ]
    assert place(group, account).maker
    exported = make.streamed_json(make.api(account).get("/me/export.json"))
    assert [each["name"] for each in exported["groups"]] == ["The Lees"]


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("daily?date=20261001", 400),
        ("daily?date=2026-02-30", 400),
        ("daily?date=2026-10-03", 404),
        ("week?date=2026-13-01", 400),
        ("week?date=0001-01-01", 200),
        ("week?date=9999-12-31", 200),
        ("table?month=2026-13", 400),
        ("table?month=0001-01", 200),
        ("table?month=9999-12", 200),
    ],
)
def test_odd_dates(query, status):
    group, ann = family("Ann")
    assert make.api(ann).get(f"/groups/{group.code}/{query}").status_code == status


def test_a_stranger_sent_the_groups_own_address_is_told_what_to_ask_for(client):
    hint = "ask one of them for the link"
    assert hint in client.get("/groups/abcdefghjkmn/", follow=True).text
    assert hint not in client.get("/signin").text


def test_the_chat_names_everyone_who_ties_for_third():
    group, *players = family("Ann", "Bob", "Cat", "Dee")
    for player, total in zip(players, (40, 45, 50, 50), strict=True):
        go_round(player, total)
    chat = signed_in(players[0]).get(group.get_absolute_url()).context["chat"]
    assert (chat.count("🥉"), chat.count("Cat"), chat.count("Dee")) == (2, 2, 2)


def test_joining_tees_off_unless_today_is_begun_already():
    (home, _), (work, _), gran = family("Ann"), family("Bob"), make.guest("Gran")
    browser = signed_in(gran)
    assert "Join and play" in text(browser.get(home.invite_path))
    teed_off = browser.post(home.invite_path, {"play": ""})
    assert teed_off.url == competitions.today().cards.get(player=gran).get_absolute_url()
    assert "Join and play" not in text(browser.get(work.invite_path))
    assert browser.post(work.invite_path, {"play": ""}).url == work.get_absolute_url()
