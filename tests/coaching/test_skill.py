from datetime import timedelta

import numpy as np
import pytest
from django.template import RequestContext, Template

from benchmarks.luck import centred, load
from clubs.events import entries
from clubs.models import Event
from coaching.models import Blunder, Summary
from courses import cards
from golfengine.solver.expected.evidence import TOO_LUCKY, Evidence
from history import rivals
from identity import changes
from tests.support import builders as make
from tests.support.builders import signed_in
from tests.support.reviews import QUICK_LINE, analyse_card, play_lines, sum_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return make.account("Ann")


def finish(player, course=None, **totals):
    return sum_up(make.score(cards.start(course or make.course(), player), [5] * 9), **totals)


def test_statistics_lead_with_strokes_lost_a_level_and_the_costliest_kinds(ann):
    finish(ann, lost=20, lost_to={"buried": 4, "short_run": 12, "king": 1, "position": 3})
    finish(ann, lost=10, lost_to={"buried": 10})
    finish(ann, lost=90, saw_stock=True)
    page = signed_in(ann).get("/history/statistics")
    skill = page.context["skill"]
    assert [lost for _, lost in page.context["lost"]] == [20, 10]
    assert (skill.lost, skill.level, skill.next_level) == (15, "Strong player", (12, "Expert"))
    assert skill.kinds[:2] == [("Leaving cards buried", 7), ("Missing a longer run", 6)]
    assert page.text.index("Strong player") < page.text.index("Tables cleared")
    assert "1 round is left out" in page.text


def test_a_summary_by_an_older_analysis_is_not_shown(ann):
    finish(ann)
    Summary.objects.update(version=0)
    skill = signed_in(ann).get("/history/statistics").context["skill"]
    assert (skill.rounds, skill.waiting) == ([], True)


def test_rounds_that_had_seen_the_stock_stay_out_of_skill_and_drills(ann):
    course = make.course()
    first = analyse_card(play_lines(cards.start(course, ann)))
    analyse_card(play_lines(cards.start(course, ann)))
    analyse_card(play_lines(cards.start(make.course(), ann), "du" + QUICK_LINE))
    page = signed_in(ann).get("/history/statistics").context
    assert ([card for card, _ in page["lost"]], page["skill"].left_out) == ([first], 2)
    Blunder.objects.filter(card=first).update(solved=True)
    assert Blunder.objects.filter(solved=False).exists()
    assert "2 rounds are left out" in signed_in(ann).get("/history/drill").text


def test_a_round_that_a_merge_shows_to_be_a_repeat_leaves_the_skill_figures(ann):
    course, guest = make.course(), make.guest("Annie")
    first = analyse_card(play_lines(cards.start(course, ann)))
    analyse_card(play_lines(cards.start(course, guest)))
    changes.merge(guest, ann)
    page = signed_in(ann).get("/history/statistics").context
    assert ([card for card, _ in page["lost"]], page["skill"].left_out) == ([first], 1)


def test_beside_a_friend_it_says_who_played_better_and_who_was_luckier(ann, rf, clock):
    bob, course, olive = make.account("Bob"), make.course(), make.club()
    finish(ann, course, lost=8, luck=3)
    finish(bob, course, lost=14, luck=-9)
    members = [make.member(olive, player.name, player) for player in (ann, bob)]
    event = make.event(olive)
    for member, lost in zip(members, (60, 0), strict=True):
        sum_up(make.enter(member, event, [5] * 9), lost=lost)

    def shown():
        request = rf.get("/")
        request.user = ann
        context = RequestContext(request, {"matches": rivals.matches(ann, bob.pk)})
        return Template("{% load rivals %}{% skill_and_luck matches %}").render(context)

    assert "You played better." in shown()
    assert "<bdi>Bob</bdi> was luckier." in shown()
    clock.shift(timedelta(hours=3))
    assert "<bdi>Bob</bdi> played better." in shown()


@pytest.fixture
def play_event(clock):
    """Takes each member's luck, or all their totals, and returns the closed event's page."""
    olive = make.club()
    members = [make.member(olive, name) for name in ("Ann", "Bob", "Cy", "Di")]

    def play(*lucks):
        event = make.event(olive)
        for member, luck in zip(members, lucks, strict=True):
            card = make.score(entries.start(member, event), [5] * 9)
            if luck is not None:
                sum_up(card, **(luck if isinstance(luck, dict) else {"luck": luck}))
        path = f"/events/{event.code}/cards"
        assert signed_in(olive.player).get(path).status_code == 403
        clock.shift(timedelta(hours=3))
        return signed_in(olive.player).get(path)

    play.members, play.olive = members, olive
    return play


def noted(page):
    return [(line.card.name, line.evidence.rounds) for line in page.context["report"].noted]


def test_a_closed_events_page_leads_its_organiser_alone_to_the_cards(play_event):
    cards = play_event(-40, 2, 5, -3).wsgi_request.path
    event = cards.removesuffix("cards")
    organisers = signed_in(play_event.olive.player).get(event).text
    assert f'href="{cards}"' in organisers
    assert "1 note on luck" in organisers
    members = signed_in(play_event.members[0].player).get(event).text
    assert cards not in members
    assert "note on luck" not in members


def test_luck_too_good_to_be_chance_is_noted_to_organisers_alone(play_event):
    play_event({"lost": 30}, 0, 0, 0)
    page = play_event(-40, 2, 5, -3)
    assert noted(page) == [("Ann", 1)]
    assert "the chance is about 1 in 4,000" in page.text
    assert "This is not proof" in page.text
    review = f"/rounds/{page.context['report'].noted[0].card.pk}/review"
    theirs = signed_in(play_event.olive.player).get(review).text
    assert "unusually lucky" in theirs
    assert "mistakes cost 30.0" in theirs
    assert "unusually lucky" not in signed_in(play_event.members[0].player).get(review).text


def test_steady_luck_is_noted_over_several_rounds(play_event):
    assert noted(play_event(-23, 0, 0, 0)) == noted(play_event(-23, 0, 0, 0)) == []
    assert noted(play_event(-23, 0, 0, 0)) == [("Ann", 3)]


def test_a_stock_that_was_lucky_for_the_whole_field_is_held_against_nobody(play_event):
    assert noted(play_event(-45, -40, -42, -39)) == []


@pytest.mark.parametrize("others", [[-9, -1, -4, 6, -20], [-9, -1, -4, 6, -20, -3]])
def test_the_luck_that_a_larger_field_shared_is_the_others_median(play_event, others):
    play_event.members += [make.member(play_event.olive, f"Ed {n}") for n in range(3, len(others))]
    page = play_event(-60, *others)
    (line,) = page.context["report"].noted
    assert line.evidence.strokes == 60 + np.median(others)
    event = page.context["event"].get_absolute_url()
    assert "1 note on luck" in signed_in(play_event.olive.player).get(event).text


def test_the_kindness_of_a_clearable_course_is_held_against_nobody(play_event):
    page = play_event(-45, 0, 0, 0)
    assert noted(page) == [("Ann", 1)]
    Event.objects.update(clearable=True)
    assert noted(signed_in(play_event.olive.player).get(page.request["PATH_INFO"])) == []


def test_a_field_that_was_unlucky_or_is_half_analysed_makes_nobody_look_lucky(play_event):
    assert noted(play_event(-15, 30, 30, 30)) == []
    page = play_event(-60, None, None, None)
    assert (noted(page), page.context["report"].waiting) == ([], True)


def test_a_round_that_took_back_a_turn_is_no_evidence(play_event):
    assert noted(play_event({"luck": -60, "saw_stock": True}, 0, 0, 0)) == []
    assert noted(play_event(-5, 0, 0, 0)) == []


def test_with_no_field_the_odds_are_those_found_by_resampling():
    deals, chance = centred(load()), np.random.default_rng(1)
    noted = 0
    for program in ("random", "longest run"):
        holes = np.array([complex(*deal[program]) for deal in deals])
        rounds = sum(chance.choice(holes, 400_000) for _ in range(9))
        noted = max(noted, np.mean(-rounds.real / np.sqrt(rounds.imag) > TOO_LUCKY))
    assert Evidence(1, 38, TOO_LUCKY).chance == pytest.approx(noted, rel=0.4)
