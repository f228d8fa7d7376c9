"""The Learn page."""

from statistics import fmean
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from coaching import drills, lessons, puzzles, skill, visibility
from coaching.models import Answer
from common.ui import charts
from courses.competitions import day_for
from players.models import Player
from players.visitors import visitor

# Strokes a hole. Less is within what one bad move does to a round.
_CLEARLY_BETTER = 0.5


def learn(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    answers = Answer.objects.filter(player=player, kind=Answer.Kind.LESSON)
    played = set(answers.values_list("number", flat=True)) if player else set()
    context = offers(request) | {
        "newcomer": not (player and player.cards.finished_or_short().exists()),
        "step": puzzles.next_step(player),
        "lessons": [
            (lesson, first, first + lessons.POSITIONS - 1 in played)
            for lesson in lessons.LESSONS
            for first in [lessons.first_of(lesson)]
        ],
        "progress": player and progress(player),
    }
    return render(request, "coaching/learn.html", context)


def offers(request: HttpRequest) -> dict[str, Any]:
    """What is waiting today, for Learn and for Today."""
    player, today = visitor(request), puzzles.day_number(day_for(request))
    answers = Answer.objects.filter(player=player, kind=Answer.Kind.DAILY, number=today)
    return {
        "today": today,
        "answer": player and answers.first(),
        "drill": player and drills.todays(request, player).left,
    }


def progress(player: Player) -> dict[str, Any]:
    """Strokes lost a hole, so that short rounds count too."""
    latest = visibility.own_reviewable(player).defer("log").order_by("-id")[: skill.ANALYSED_ROUNDS]
    found = skill.skill_of(player, list(latest)[::-1])
    lost = [(card.started, round(each.lost / each.holes, 1)) for card, each in found.rounds]
    if (half := len(lost) // 2) == 0:
        return {"waiting": found.waiting}
    before, lately = (fmean(y for _when, y in part) for part in (lost[:half], lost[half:]))
    description = _("Your strokes lost, round by round.")
    return {
        "waiting": found.waiting,
        "chart": charts.over_time(description, lost, (0, _("Faultless"))),
        "before": before,
        "lately": lately,
        "improving": lately <= before - _CLEARLY_BETTER,
    }
