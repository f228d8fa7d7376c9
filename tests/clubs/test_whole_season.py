"""Forty members for twenty weeks, against a table worked out here with none of the site's code."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from math import floor

import pytest

from clubs import honours
from clubs.club import founding
from clubs.events import planning, rulings
from clubs.events.terms import Terms
from clubs.members import removal
from clubs.seasons import planning as seasons
from clubs.seasons import points
from golfengine import Rules
from golfengine.solver.ratings import MEAN_RATING
from tests.support import builders as make

BEST, DOUBLE_WEEK, NEWCOMER_WEEK, LEAVER_WEEK, DISQUALIFIED_WEEK = 12, 19, 5, 5, 8
COUNTED = [None] * 3 + [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8]
ADJUSTMENT = {3: -2, 4: -1, 6: -1}


def playing_handicap(differentials):
    if not (count := COUNTED[len(differentials)]):
        return None
    mean = sum(sorted(differentials)[:count]) / count + ADJUSTMENT.get(len(differentials), 0)
    tenths = floor(min(mean, 54) * 10 + Fraction(1, 2))
    return (tenths + 5) // 10


def points_for(cards, weight):
    """`cards` maps a name to (scores, handicap). Everything is in ninths of a stroke."""
    net = any(handicap is not None for _, handicap in cards.values())
    keys = {
        name: [9 * sum(scores[-holes:]) - holes * (handicap or 0) for holes in (9, 6, 3, 1)]
        for name, (scores, handicap) in cards.items()
        if len(scores) == 9 and (handicap is not None or not net)
    }
    earned = {}
    for name, key in keys.items():
        ahead = sum(other < key for other in keys.values())
        level = sum(other == key for other in keys.values())
        earned[name] = Fraction(weight * sum(points.USUAL[ahead : ahead + level]), level)
    return earned


@pytest.mark.django_db
def test_a_whole_season(clock, settings):
    settings.RATE_LIMITS = False
    chance, olive = random.Random(20), make.club()
    playing = [olive, *(make.member(olive, f"Member {number}") for number in range(39))]
    skill = defaultdict(lambda: chance.randint(3, 10))
    opens = datetime(2026, 10, 5, 18, tzinfo=UTC)
    first_week = make.terms(opens=opens, closes=opens + timedelta(hours=3), net=True)
    season = seasons.create_series(olive, first_week, 20, BEST)
    weeks = list(season.events.order_by("id"))
    planning.change(olive, weeks[DOUBLE_WEEK], replace(Terms.of(weeks[DOUBLE_WEEK]), double=True))
    script = make.api(olive.player)

    def published():
        return [script.get(f"/events/{event.code}/leaderboard").json() for event in weeks[:5]]

    differentials, results = defaultdict(list), []
    for week, event in enumerate(weeks):
        clock.move_to(event.competition.opens - timedelta(hours=1))
        if week == NEWCOMER_WEEK:
            first_five = published()
            playing.append(make.member(olive, "Newcomer"))
            founding.configure(olive, "Heath", "Asia/Tokyo", False, "wrap", "none")
        if week == LEAVER_WEEK:
            leaver = playing.pop(7)
            removal.remove(leaver, leaver)
        clock.shift(timedelta(hours=2))
        cards, stored = {}, {}
        for member in playing:
            if chance.random() < 0.2:
                continue
            scores = [
                skill[member] + chance.randint(-4, 4)
                for _ in range(9 if chance.random() < 0.95 else 4)
            ]
            # Two identical cards in the first week, so that a tie is certain.
            if week == 0 and len(cards) < 2:
                scores = [2] * 9
            stored[member.name] = make.enter(member, event, scores)
            cards[member.name] = (scores, playing_handicap(differentials[member.name]))
        clock.shift(timedelta(hours=3))
        if week == DISQUALIFIED_WEEK:
            earned = points_for(cards, 1)
            winner = max(earned, key=earned.get)
            rulings.disqualify(olive, event, stored[winner].pk, "Was told the cards")
            del cards[winner]
        allowance = Fraction(event.competition.course.rating) - MEAN_RATING[Rules.QUEENS]
        for name, (scores, _) in cards.items():
            if len(scores) == 9:
                differentials[name].append(sum(scores) - 45 - allowance)
        results.append(points_for(cards, 2 if week == DOUBLE_WEEK else 1))

    totals = {
        name: sum(sorted((week[name] for week in results if name in week), reverse=True)[:BEST])
        for name in set().union(*results)
    }
    expected = {
        name: (1 + sum(other > total for other in totals.values()), float(total))
        for name, total in totals.items()
    }
    rows = script.get(f"/seasons/{season.code}").json()["rows"]
    assert {row["name"]: (row["position"], row["points"]) for row in rows} == expected
    assert {"Newcomer", leaver.name} <= set(expected)
    assert list(results[0].values()).count(440) == 2
    assert any(row["dropped"] for row in rows)
    assert published() == first_five
    assert rows[0]["name"] in honours.of_runs(olive.club, "season")[0].names
