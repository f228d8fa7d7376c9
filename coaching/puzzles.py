"""The daily puzzle, the endless ones and the lessons' positions.

Each follows from its number, so it is the same for everyone and is kept like any solver's answer.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis import findings
from analysis.jobs import Question
from analysis.queue import Asker, Need
from coaching import lessons, problems
from coaching.models import Answer
from common.errors import NotFound
from common.languages.formats import date_text
from common.limits.addresses import address_of
from common.limits.rates import Limit
from common.ui.links import absolute_url
from golfengine import Rules
from golfengine.solver.puzzles import LEVELS, Problem
from players.models import Player
from players.visitors import visitor

DAILY_LEVEL = 3
MOST = 999_999
# After these, each puzzle that is opened sends for the two that could follow it.
STOCKED = 5
# A date begins this much sooner in the first zone than in UTC.
_FIRST_ZONE = timedelta(hours=14)

NEW_PUZZLES = Limit(
    "new_puzzles", 600, gettext_lazy("Too many new puzzles in an hour: the limit is %(most)s.")
)


class Step(NamedTuple):
    """A place among the endless puzzles."""

    number: int
    level: int

    @property
    def question(self) -> Question:
        return Question("puzzle", self.number, Rules.QUEENS, level=self.level)

    @property
    def url(self) -> str:
        return reverse("puzzle", args=self)

    def after(self, right: bool) -> "Step":
        level = self.level + (1 if right else -1)
        return Step(self.number % MOST + 1, level if level in LEVELS else self.level)


def next_step(player: Player | None) -> Step:
    answers = Answer.objects.filter(player=player, kind=Answer.Kind.PUZZLE)
    last = answers.order_by("number").last() if player else None
    return Step(last.number, last.level).after(last.right) if last else Step(1, LEVELS[0])


def day_number(day: date) -> int:
    """20270102, which is above every endless puzzle's number."""
    return day.year * 10_000 + day.month * 100 + day.day


def stock_up() -> None:
    """Sends for whatever the next visitors could ask for, today's puzzle first."""
    today = timezone.now().date()
    days = [Step(day_number(today + timedelta(days)), DAILY_LEVEL) for days in (0, 1, -1, 2)]
    first = [Step(n, level) for n in range(1, STOCKED + 1) for level in LEVELS if level <= n]
    questions = [step.question for step in (*days, *first)]
    questions += [lessons.question(number) for number in lessons.NUMBERS]
    findings.ask(questions, Asker("puzzles", Need.AHEAD))


def daily(request: HttpRequest, number: int) -> HttpResponse:
    try:
        day = date.fromisoformat(str(number))
    except ValueError:
        raise _no_such() from None
    if day_number(day) != number or day > (timezone.now() + _FIRST_ZONE).date():
        raise _no_such()
    player, when = visitor(request), date_text(day, "short day")

    def share(right: bool) -> str:
        solved = _("I solved the Par 45 puzzle for %(date)s. Can you?")
        missed = _("The Par 45 puzzle for %(date)s beat me. Can you solve it?")
        words = (solved if right else missed) % {"date": when}
        return f"{words} {absolute_url(request, request.path)}"

    setting = problems.Setting(
        heading=_("Puzzle for %(date)s") % {"date": when},
        back=reverse("learn"),
        onward=lambda right: (_("More puzzles"), next_step(player).url),
        record=_recorder(player, Answer.Kind.DAILY, number, DAILY_LEVEL),
        given=_given(player, Answer.Kind.DAILY, number, DAILY_LEVEL),
        share=share,
    )
    return problems.page(request, _problem(request, Step(number, DAILY_LEVEL).question), setting)


def endless(request: HttpRequest, number: int, level: int) -> HttpResponse:
    if not 1 <= number <= MOST or level not in LEVELS:
        raise _no_such()
    player, step = visitor(request), Step(number, level)
    setting = problems.Setting(
        heading=_("Puzzle %(number)s, level %(level)s") % step._asdict(),
        back=reverse("learn"),
        onward=lambda right: (_("Next"), step.after(right).url),
        record=_recorder(player, Answer.Kind.PUZZLE, number, level),
        given=_given(player, Answer.Kind.PUZZLE, number, level),
    )
    following = [step.after(right).question for right in (True, False) if settings.ANALYSE_AHEAD]
    return problems.page(request, _problem(request, step.question, following), setting)


def lesson(request: HttpRequest, number: int) -> HttpResponse:
    if number not in lessons.NUMBERS:
        raise _no_such()
    taught, place = lessons.place(number)
    onward = (_("Next"), reverse("lesson", args=[number + 1]))
    setting = problems.Setting(
        heading=f"{taught.title} · {place}/{lessons.POSITIONS}",
        tip=str(taught.tip),
        back=reverse("learn"),
        onward=lambda right: onward if place < lessons.POSITIONS else (_("Done"), reverse("learn")),
        record=_recorder(visitor(request), Answer.Kind.LESSON, number, 0),
    )
    return problems.page(request, _problem(request, lessons.question(number)), setting)


def _problem(
    request: HttpRequest, question: Question, following: Sequence[Question] = ()
) -> Problem | None:
    player, known = visitor(request), findings.kept([question, *following])
    asker = Asker(player.pk if player else address_of(request))
    if any(each not in known and not findings.coming(each) for each in (question, *following)):
        # Puzzles need no name, so a whole room can be behind one address.
        (NEW_PUZZLES if player else replace(NEW_PUZZLES, most=2400)).spend(asker.who)
    if question not in known:
        findings.ask([question], asker)
        return None
    findings.ask(following, asker._replace(need=Need.AHEAD))
    return Problem(**known[question])


def _recorder(
    player: Player | None, kind: str, number: int, level: int
) -> Callable[[str, bool], object] | None:
    """Only a first answer is kept, and nothing for a visitor who has given no name."""
    if player is None:
        return None
    place = {"player": player, "kind": kind, "number": number, "level": level}
    return lambda move, right: Answer.objects.bulk_create(
        [Answer(**place, move=move, right=right)], ignore_conflicts=True
    )


def _given(player: Player | None, kind: str, number: int, level: int) -> str:
    answers = Answer.objects.filter(player=player, kind=kind, number=number, level=level)
    return (player and answers.values_list("move", flat=True).first()) or ""


def _no_such() -> NotFound:
    return NotFound(_("There is no such puzzle."))
