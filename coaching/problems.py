"""The one page for finding a move: a puzzle, a lesson, the drill and a review's Try again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from coaching import pictures, wording
from coaching.holes import NEAR_ENOUGH
from common.errors import Refusal
from golfengine import Position
from golfengine.solver.expected.reasons import Kind, Reason
from golfengine.solver.puzzles import Problem


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What surrounds a problem. `onward` and `share` are told whether the answer was right."""

    heading: str
    back: str
    onward: Callable[[bool], tuple[str, str]]
    tip: str = ""
    # Keeps a move and whether it was right. Without it, answering only changes the address.
    record: Callable[[str, bool], object] | None = None
    # An answer given earlier, which stands.
    given: str = ""
    # What a miss leads to.
    after_a_miss: str = ""
    share: Callable[[bool], str] | None = None
    # The stock's order stays on the server, so the position cannot be played out.
    sealed: bool = False


def page(request: HttpRequest, problem: Problem | None, setting: Setting) -> HttpResponse:
    """With no problem yet, a page that waits for it."""
    if problem is None:
        return render(request, "coaching/waiting.html", {"setting": setting})
    if "X-Refresh" in request.headers and "ready" not in request.GET:
        # A redirect is what makes the waiting page load this one.
        return redirect(_here(request, ready="1"))
    move = (request.POST or request.GET).get("move", "")
    move = setting.given if setting.given in problem.losses else move
    if move and move not in problem.losses:
        raise Refusal("illegal_move", _("That move is not on offer here."))
    right = bool(move) and problem.losses[move] < NEAR_ENOUGH
    if request.method == "POST":
        if move and setting.record:
            setting.record(move, right)
        return redirect(_here(request, move=move))
    config = table(problem.position, problem.rules, with_stock=bool(move) and not setting.sealed)
    context: dict[str, Any] = {
        "setting": setting,
        "unturned": pictures.unturned(problem.position),
        "config": config,
        "kept": [(name, value) for name, value in request.GET.items() if name != "move"],
    }
    if move:
        label, url = setting.onward(right)
        config |= {"run": problem.run(problem.answer), "onward": {"label": label, "href": url}}
        context["verdict"] = _verdict(problem, move) | {"right": right}
        context["share"] = setting.share and setting.share(right)
    return render(request, "coaching/problem.html", context)


def table(position: Position, rules: str, *, with_stock: bool) -> dict[str, Any]:
    stock = position.stock if with_stock else [None] * len(position.stock)
    return {"rules": rules, "columns": position.columns, "waste": position.waste, "stock": stock}


def _verdict(problem: Problem, move: str) -> dict[str, Any]:
    if move == problem.answer:
        why = problem.reason(problem.tempting)
        if why and why.kind in (Kind.KING, Kind.SHORT_RUN):
            # Their sentences speak of a wrong move, which was not made.
            why = Reason(Kind.MISSED_RUN, count=why.count)
        return {"title": _("That is the best move."), "text": wording.reason(problem, why)}
    if problem.losses[move] < NEAR_ENOUGH:
        return {"title": _("That is as good as the best move, or very nearly.")}
    why = problem.reason(move)
    return {
        "title": wording.cost(problem, move),
        "text": f"{wording.better(problem)} {wording.reason(problem, why)}",
        "futures": pictures.futures(problem, move, why),
    }


def _here(request: HttpRequest, **changes: str) -> str:
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = value
    return f"{request.path}?{query.urlencode()}"
