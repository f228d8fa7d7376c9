"""The guided first hole, and the ideas that lessons teach."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from analysis.jobs import Question
from coaching import problems
from golfengine import Position, Rules
from golfengine.solver.expected.reasons import Kind


class Lesson(NamedTuple):
    """`saves` is in strokes a round, as `benchmarks.lessons` measures it."""

    idea: Kind
    saves: int
    title: StrOrPromise
    tip: StrOrPromise


LESSONS = (
    Lesson(
        Kind.SHORT_RUN,
        17,
        gettext_lazy("Look ahead"),
        gettext_lazy("Follow each card that fits as far as it goes. Start the longer run."),
    ),
    Lesson(
        Kind.BURIED,
        8,
        gettext_lazy("Dig deep"),
        gettext_lazy("Choose the run that takes a card from a taller column."),
    ),
    Lesson(
        Kind.STRANDED,
        3,
        gettext_lazy("Last chances"),
        gettext_lazy("Some cards go on nothing left in the stock. Take one while you can."),
    ),
    Lesson(
        Kind.SPENT_LINK,
        2,
        gettext_lazy("Save a card"),
        gettext_lazy("Keep a card that others need to go on, if the stock has few like it."),
    ),
)
POSITIONS = 3
# Every lesson's positions, in one series.
NUMBERS = range(1, POSITIONS * len(LESSONS) + 1)

# Any cards that fit will clear it. It opens with a run, and then needs the stock.
FIRST_HOLE = Position(
    columns=(
        ("3C", "4D", "6S"),
        ("6C", "7D"),
        ("KH", "TS"),
        ("9D",),
        ("QS", "8C"),
        ("JD", "3H"),
        ("AS", "2H"),
    ),
    waste="5H",
    stock=("JH", "2S", "TC", "5C", "5S"),
    rules=Rules.QUEENS,
)


def place(number: int) -> tuple[Lesson, int]:
    """A position's lesson, and its place in that from 1."""
    lesson, before = divmod(number - 1, POSITIONS)
    return LESSONS[lesson], before + 1


def first_of(lesson: Lesson) -> int:
    return NUMBERS[POSITIONS * LESSONS.index(lesson)]


def question(number: int) -> Question:
    return Question("lesson", number, Rules.QUEENS, place(number)[0].idea)


def first_hole(request: HttpRequest) -> HttpResponse:
    config = problems.table(FIRST_HOLE, FIRST_HOLE.rules, with_stock=True)
    config |= {"guided": True, "onward": {"label": _("Play a round"), "href": "/"}}
    setting = {"heading": _("Your first hole"), "back": reverse("learn")}
    return render(request, "coaching/problem.html", {"setting": setting, "config": config})
