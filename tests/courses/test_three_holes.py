"""A shared course played over its first three holes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from common import due
from courses import boards, cards, competitions, stored_scores
from courses.models import Competition
from friends.rematches import running_score
from history import results
from play.seat import Seat
from tests.support import builders as make
from tests.support.reviews import sum_up

pytestmark = pytest.mark.django_db


def test_the_api_makes_one_and_nine_is_the_default():
    api = make.api(make.guest())
    three = api.post("/courses", name="Lunch", deals="1-9", holes=3).json()
    assert (three["holes"], three["par"], three["rival"], len(three["deals"])) == (3, 15, None, 9)
    assert api.get(f"/courses/{three['code']}/leaderboard").json()["par"] == 15
    nine = api.post("/courses", name="Dinner").json()
    assert (nine["holes"], nine["par"]) == (9, 45)


@pytest.mark.parametrize("holes", [0, 4, 18, "three", None, True])
def test_other_lengths_are_refused(holes):
    refused = make.api(make.guest()).post("/courses", name="Lunch", holes=holes)
    assert refused.status_code == 400
    assert "holes" in refused.json()["message"]


def test_the_form_makes_one_that_starts_together():
    client = make.signed_in(make.guest())
    page = make.text(client.post("/new", {"holes": "3", "together": "on"}, follow=True))
    made = Competition.objects.get()
    assert (made.holes, made.waiting, made.name[:12]) == (3, True, "Three holes,")
    assert "par 15" in page
    assert "nine holes" not in page.lower()


def test_a_round_ends_after_the_third_hole():
    card = make.play(cards.start(make.course(holes=3), make.guest()), holes=2)
    seat = Seat(card, card.player_id)
    assert seat.round.after("f").finished
    card = make.play(card, holes=1)
    assert (card.finished, card.scores) == (True, make.LEFTMOST[:3])
    assert stored_scores.fault(card) is None
    page = make.text(make.signed_in(card.player).get(card.get_absolute_url()))
    assert "22 over par 15." in page
    assert '<th scope="col">4</th>' not in page
    (exported,) = make.streamed_json(make.api(card.player).get("/me/export.json"))["rounds"]
    assert (exported["deals"], exported["par"], len(exported["holes"])) == (["1", "2", "3"], 15, 3)


def test_a_close_confirms_a_third_hand_that_is_over():
    course = make.course(holes=3)
    card = make.play(cards.start(course, make.guest()), holes=3, confirm_last=False)
    Competition.objects.update(closes=timezone.now() - timedelta(seconds=1))
    due.settle()
    card.refresh_from_db()
    assert (card.finished, card.scores) == (True, make.LEFTMOST[:3])


def test_countback_is_on_the_last_two_holes_and_then_the_last():
    course = make.course(holes=3)
    field = {"Di": [4, 8, 3], "Cy": [4, 8, 3], "Bo": [4, 9, 2], "Al": [7, 1, 7], "Ed": [1, 1, 14]}
    for name, scores in field.items():
        make.card_of(course, name, scores)
    board = boards.leaderboard(course)
    assert [(row.place, row.name, row.remarks) for row in board.rows] == [
        ("1", "Al", ["ahead on the last two"]),
        ("2", "Bo", ["ahead on the last hole"]),
        ("T3", "Di", []),
        ("T3", "Cy", []),
        ("5", "Ed", []),
    ]
    assert len(board.details) == 3


def test_a_rematch_is_three_holes_too_and_countback_wins_it():
    course = make.course(holes=3)
    ann = make.card_of(course, "Ann", [7, 1, 7]).player
    make.card_of(course, "Bob", [4, 9, 2])
    made = make.api(ann).post(f"/courses/{course.code}/rematch").json()
    assert (made["holes"], made["par"]) == (3, 15)
    course.refresh_from_db()
    wins = [(each.card.name, each.count) for each in running_score.wins(course)]
    assert wins == [("Ann", 1), ("Bob", 0)]


def test_it_counts_in_strokes_lost_for_each_hole_and_in_no_best_or_average():
    ann = make.guest()
    client = make.signed_in(ann)

    def played(scores, lost):
        card = make.score(cards.start(make.course(holes=len(scores)), ann), scores)
        ann.cards.filter(pk=card.pk).update(ended=card.started)
        return sum_up(card, lost)

    played([1, 1, 1], lost=6)
    page = client.get("/history/statistics").context
    assert (page["group"].rounds, page["skill"].lost) == (0, 18)
    played([9] * 9, lost=30)
    assert results.best_beaten(played([2, 2, 2], lost=0)) is None
    assert results.best_beaten(played([7] * 9, lost=12)) == 81
    page = client.get("/history/statistics").context
    assert (page["group"].rounds, page["group"].best, page["group"].mean) == (2, 63, 72)
    assert [total for _, total in page["totals"]] == [81, 63]
    assert page["skill"].lost == 18


def test_so_does_a_daily_round_that_stopped_at_three():
    card = sum_up(make.card_of(competitions.today(), "Ann", [5, 5, 5]), lost=4)
    page = make.signed_in(card.player).get("/history/statistics").context
    assert (page["group"].rounds, page["group"].best, page["skill"].lost) == (0, None, 12)
