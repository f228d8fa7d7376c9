import re
from datetime import timedelta

import pytest

from clubs.events import entries
from coaching.models import Blunder
from courses import cards
from tests.support import builders as make
from tests.support.builders import signed_in
from tests.support.reviews import QUICK_LINE, analyse_card, play_lines

pytestmark = pytest.mark.django_db
RIGHT, WRONG = "5", "2"


@pytest.fixture
def ann():
    return make.account("Ann")


def with_blunders(player, count):
    card = analyse_card(play_lines(cards.start(make.course(), player)))
    Blunder.objects.filter(card=card).exclude(at=3, hole__lte=count).delete()


def sit(client, *moves, url="/history/drill"):
    """The count that each position showed, and where Next leads from the last."""
    counts = []
    for move in moves:
        asked = client.get(url, follow=True)
        page = client.post(asked.wsgi_request.get_full_path(), {"move": move}, follow=True)
        assert ("come back another day" in page.text) == (move == WRONG)
        (count,) = {*re.findall(r"Your drill: (\d of \d)", asked.text + page.text)}
        counts.append(count)
        url = page.context["config"]["onward"]["href"]
    return counts, url


def test_the_count_is_fixed_and_a_miss_returns_another_day(ann, clock):
    with_blunders(ann, 4)
    client = signed_in(ann)
    assert all("Your drill" in client.get(path).text for path in ("/", "/learn/"))
    counts, url = sit(client, WRONG, RIGHT, WRONG, RIGHT)
    assert counts == ["1 of 4", "2 of 4", "3 of 4", "4 of 4"]
    assert "more tomorrow" in client.get(url).text
    assert not any("Your drill" in client.get(path).text for path in ("/", "/learn/"))
    clock.shift(timedelta(days=1))
    assert sit(client, RIGHT, RIGHT)[0] == ["1 of 2", "2 of 2"]
    clock.shift(timedelta(days=1))
    assert "Nothing to put right" in client.get("/history/drill").text


def test_a_round_analysed_meanwhile_does_not_lengthen_it_and_a_day_has_five(ann):
    with_blunders(ann, 2)
    client = signed_in(ann)
    url = sit(client, RIGHT)[1]
    with_blunders(ann, 9)
    assert sit(client, RIGHT, url=url)[0] == ["2 of 2"]
    assert sit(client, RIGHT, RIGHT, RIGHT)[0][-1] == "5 of 5"
    assert "That will do for now" in client.get("/history/drill").text


def test_the_answer_just_shown_does_not_count(ann):
    with_blunders(ann, 1)
    client, path = signed_in(ann), f"/history/drill/{Blunder.objects.get().pk}"
    assert [client.post(path, {"move": m}).status_code for m in ("7", WRONG, RIGHT)] == [
        400,
        302,
        302,
    ]
    assert Blunder.objects.values_list("tries", "solved").get() == (1, False)


@pytest.mark.parametrize(
    ("play", "says"),
    [
        (lambda ann: play_lines(cards.start(make.course(), ann)), "Still analysing"),
        (
            lambda ann: analyse_card(
                play_lines(cards.start(make.course(), ann), "du" + QUICK_LINE)
            ),
            "1 round is left out",
        ),
        (
            lambda ann: play_lines(
                entries.start(make.member(olive := make.club(), "Ann", ann), make.event(olive))
            ),
            "Sealed rounds appear here once they close",
        ),
    ],
)
def test_an_empty_drill_says_why(ann, play, says):
    play(ann)
    page = signed_in(ann).get("/history/drill").text
    assert (says in page, "Nothing to put right" in page) == (True, False)
