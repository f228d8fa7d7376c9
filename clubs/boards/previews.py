"""What a ruling would change, found by making it and taking it back, and the page that asks."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from clubs.boards import tabs
from clubs.locking import changing
from clubs.models import Club, Contest, Event, StoredBoard
from common.errors import Conflict
from common.personal.links import rolled_back, signature
from common.text import isolate
from common.ui.forms import Form
from courses.board import Board

# Under each board's heading, a sentence for each row that changes.
Changes = list[tuple[str, list[str]]]


def of(club: Club, contests: Iterable[Contest | None], ruling: Callable[[], None]) -> Changes:
    """Nothing, if the ruling would be refused."""
    found = [copy(contest) for contest in contests if contest]
    stored = StoredBoard.objects.filter(event__in=[it for it in found if isinstance(it, Event)])
    try:
        with changing(club), rolled_back():
            # A board that is ranked again is a new row. New points show only on its season's.
            was = set(stored.values_list("event", "code", "pk"))
            ruling()
            now = set(stored.values_list("event", "code", "pk"))
            changed = {(event, code) for event, code, _pk in was ^ now}
            after = _boards(found, changed)
    except Conflict:
        return []
    before = _boards(found, changed)
    changes = (_compare(before.get(key), after.get(key)) for key in before | after)
    return [(heading, rows) for heading, rows in changes if rows]


def page(
    request: HttpRequest, form: Form, changes: Changes, rule: Callable[..., None], **words: Any
) -> HttpResponse:
    """Lists the `changes`, and then calls `rule` with the form's data.

    It leads `back`, or on to an `award` that the ruling calls for.
    """
    agreed = signature([repr(board) for board in changes])
    if form.is_valid():
        with form.showing_refusals() as data:
            # The page may have been left open while something closed, or someone else ruled.
            if request.POST.get("agreed", agreed) != agreed:
                message = _("Nothing has changed yet. Check what this would change.")
                raise Conflict("check_again", message)
            rule(**data)
            messages.success(request, _("The results are updated, and your ruling is in the log."))
            return redirect(words.get("award", words["back"]))
    return form.page(template="clubs/ruling.html", changes=changes, agreed=agreed, **words)


def _boards(contests: list[Contest], changed: set[Any]) -> dict[tuple[Contest, str], Board]:
    """Of the events' boards only those that have `changed`, since a season has hundreds."""
    boards, touched = {}, {event for event, _code in changed}
    for contest in contests:
        if (whole := not isinstance(contest, Event)) or contest.pk in touched:
            contest.refresh_from_db()
            for tab in tabs.of(contest):
                if tab.offered and (whole or (contest.pk, tab.code) in changed):
                    boards[contest, tab.code] = tab.draw()
    return boards


def _compare(before: Board | None, after: Board | None) -> tuple[str, list[str]]:
    old, new, board = _texts(before), _texts(after), after or before
    assert board
    sentences = []
    for key in new | old:
        if (was := old.get(key, {})) == (now := new.get(key, {})):
            continue
        # Of a row that comes or goes, its position and its leading figure say enough.
        labels = list(was | now)[: None if was and now else 2]
        pairs = ((label, was.get(label, "–"), now.get(label, "–")) for label in labels)
        if moves := [f"{label}: {isolate(a)} → {isolate(b)}" for label, a, b in pairs if a != b]:
            sentences.append(" · ".join([isolate(key[0]), *moves]))
    names = {"competition": isolate(board.name), "board": board.title}
    return _("%(competition)s: %(board)s") % names, sentences


def _texts(board: Board | None) -> dict[tuple[str, int, int], dict[str, str]]:
    """Each row's cells by their labels, with totals standing for the holes behind them."""
    if board is None:
        return {}
    texts, seen, position = {}, Counter[tuple[str, int]](), _("Position")
    columns = [it for it in (*board.lead, *board.details, *board.columns) if it.kind != "hole"]
    for row in board.for_the_public().rows:
        # Former players share a name, and two cards of one merged member an id too.
        seen[key := (row.name, row.id)] += 1
        cells = {column.label: row.text(column) for column in columns}
        texts[*key, seen[key]] = {position: row.place or "–"} | cells
    return texts
