"""Two ranked cards on one board turn out to be one person's."""

import pytest

from clubs.events import entries
from courses import cards, competitions, owners
from courses.models import Scorecard
from identity import changes
from tests.support import builders as make

pytestmark = pytest.mark.django_db


def started(competition, player, line):
    """`line` is a number of holes to play, or the actions themselves."""
    card = cards.start(competition, player)
    if isinstance(line, int):
        return make.play(card, holes=line)
    Scorecard.objects.filter(pk=card.pk).update(log=line)
    return card


def state(card):
    return Scorecard.objects.filter(pk=card.pk).values_list("ranked", "status").first()


@pytest.mark.parametrize(
    ("sealed", "first_line", "second_line", "first_after", "second_after"),
    [
        (True, "", 9, None, (True, "F")),
        (True, 9, "", (True, "F"), None),
        (True, "", "", (True, "playing"), None),
        (True, 1, 9, (True, "WD"), (False, "F")),
        (True, "d", "dd", (True, "WD"), (False, "WD")),
        (True, "dd", "dd", (True, "playing"), (False, "WD")),
        (True, 2, 1, (True, "playing"), (False, "WD")),
        (True, 9, 9, (True, "F"), (False, "F")),
        (False, "", 9, None, (True, "F")),
        (False, 1, 9, (True, "playing"), (False, "F")),
        (False, 9, 1, (True, "F"), (False, "playing")),
    ],
)
def test_which_card_stands(clock, sealed, first_line, second_line, first_after, second_after):
    competition = competitions.today() if sealed else make.course()
    guest, account = make.guest("Guest"), make.account()
    first = started(competition, guest, first_line)
    second = started(competition, account, second_line)
    before = {card.pk: state(card) for card in (first, second)}

    plan = changes.plan_merge(guest, account)
    assert {card.pk: state(card) for card in (first, second)} == before
    assert changes.merge(guest, account) == plan

    assert (state(first), state(second)) == (first_after, second_after)
    changed = [card for card in (first, second) if state(card) != before[card.pk]]
    assert len(plan) == len(changed)
    which = {first.pk: "this device’s round", second.pk: "your other round"}
    assert all(any(which[card.pk] in sentence for sentence in plan) for card in changed)
    assert all(competition.name in sentence for sentence in plan)
    assert owners.keep_one_card_each(account.cards.all()) == []


def test_an_account_can_be_deleted_after_two_of_its_cards_met_in_a_club_event(clock):
    olive = make.club()
    members = make.member(olive, "Guest"), make.member(olive, "Ann", make.account())
    guest, account = (member.player for member in members)
    event = make.event(olive)
    for member in members:
        make.play(entries.start(member, event), holes=1)
    changes.merge(guest, account)
    changes.delete(account)
    kept = event.competition.cards.order_by("pk").values_list("player", "name", "ranked")
    assert list(kept) == [(None, "", True), (None, "", False)]
