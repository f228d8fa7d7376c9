"""A finished card's page, its text for a chat, and the head-to-head."""

import html
from datetime import timedelta

import pytest
from django.utils import timezone

from courses import cards, competitions
from courses.models import Scorecard
from golfengine import Rules, Undo
from tests.support import builders as make
from tests.support.builders import signed_in, text, totalling

pytestmark = pytest.mark.django_db


def finish(player, scores, course=None, **figures):
    card = make.score(cards.start(course or make.course(), player), scores)
    Scorecard.objects.filter(pk=card.pk).update(ended=timezone.now(), **figures)
    return card


def page_of(card):
    return signed_in(card.player).get(card.get_absolute_url())


def test_an_ordinary_round_makes_a_cheerful_text_with_no_deal_in_it():
    course = make.course("901-909", name="ملعب")
    make.card_of(course, "Bob", totalling(99))
    card = finish(make.guest(), [12, 8, 5, 14, 0, 11, 10, 18, 12], course, longest_run=9)
    assert page_of(card).context["share_text"].splitlines() == [
        "Par 45 · \u2068ملعب\u2069",
        "I went round in 90.",
        "🟨🟨🟩⬜⛳🟨🟨⬜🟨",
        "1st of 2 so far. 1 hole cleared. A run of 9 cards.",
        f"Can you beat it? http://testserver/c/{course.code}",
    ]


def test_a_poor_place_is_on_the_page_but_not_in_the_text():
    course = make.course()
    make.card_of(course, "Bob", totalling(30))
    page = page_of(finish(make.guest(), totalling(41), course))
    assert "2nd of 2 so far." in text(page)
    assert "4 under par 45." in text(page)
    assert "I went round in 41 (-4)!" in page.context["share_text"]
    assert "2nd" not in page.context["share_text"]


def test_a_personal_best_beats_an_earlier_ranked_round_on_the_same_terms(clock):
    ann, again = make.guest(), make.course()
    rounds = [
        (80, again, None),
        (20, again, None),  # practice
        (30, make.course(rules=Rules.WRAP), None),
        (30, make.course(undo=Undo.FAIR), None),
        (70, None, 80),
        (70, None, None),
        (60, None, 70),
    ]
    played = []
    for total, course, _ in rounds:
        clock.shift(timedelta(minutes=10))
        played.append(finish(ann, totalling(total), course))
    assert [page_of(card).context["beaten"] for card in played] == [best for *_, best in rounds]
    assert "A personal best! Your lowest on these terms was 70." in text(page_of(played[-1]))
    assert "my best yet" in page_of(played[-1]).context["share_text"]
    assert "personal best" not in text(page_of(played[-2]))


def test_stopping_at_three_is_a_short_round_and_no_part_of_nine_hole_figures(clock):
    ann = make.guest()
    make.score(cards.start(competitions.today(), ann), [5] * 9)
    clock.shift(timedelta(days=1))
    card, browser = make.score(cards.start(competitions.today(), ann), [4, 4, 4]), signed_in(ann)
    for _ in ("open", "yesterday's", "closed"):
        pages = [text(browser.get(path)) for path in ("/history/", f"/rounds/{card.pk}/card", "/")]
        assert "Three holes" in pages[0]
        assert "<strong>12</strong>" in pages[0]
        assert "Three holes in 12" in pages[1]
        assert "3 under par 15" in pages[1]
        assert not any("Continue" in page for page in pages)
        assert "No return" not in pages[0]
        figures = browser.get("/history/statistics").context["group"]
        assert (figures.played, figures.rounds, figures.best, figures.mean) == (2, 1, 45, 45)
        clock.shift(timedelta(hours=20))


def test_a_daily_card_offers_its_review_once_a_hole_is_finished_and_a_sealed_events_does_not():
    card = cards.start(competitions.today(), make.guest())
    client, url = signed_in(card.player), f"/rounds/{card.pk}/card"
    assert "Review the round" not in text(client.get(url))
    make.play(card, holes=1)
    assert "Review the round" in text(client.get(url))
    assert f"/rounds/{card.pk}/holes/1" in text(client.get(url))

    organiser = make.club()
    page = text(page_of(make.enter(organiser, make.event(organiser), [5] * 9)))
    assert "Review the round" not in page
    assert "open when the course closes" in page


def test_a_head_to_head_leads_with_the_score_and_has_one_row_a_round():
    ann, bob = make.guest(), make.guest("<b>Bob")
    for anns, bobs in [(40, 50), (41, 50), (60, 50), (50, 50), (50, None)]:
        course = make.course()
        finish(ann, totalling(anns), course)
        make.score(cards.start(course, bob), totalling(bobs) if bobs else [5])
    page = text(signed_in(ann).get(f"/history/rivals/{bob.pk}"))
    assert "You lead 2–1" in page
    assert "1 round was level." in page
    assert (page.count('<th scope="row">'), page.count('class="winner"')) == (5, 3)
    theirs = text(signed_in(bob).get(f"/history/rivals/{ann.pk}"))
    assert "<bdi>Ann</bdi> leads 2–1" in theirs
    assert "<b>Bob" not in page
    assert "<b>Bob" in html.unescape(page)
