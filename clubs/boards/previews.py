"""What a ruling would change, found by making it and taking it back, and the page that asks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from copy import copy
from functools import cache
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
from courses.board import Board, Row
from golfengine.scoring.sides import Column

# Under each board's heading, a sentence for each row that changes.
Changes = list[tuple[str, list[str]]]


def of(
    club: Club,
    contests: Iterable[Contest | None],
    ruling: Callable[[], None],
    but: Collection[str] = (),
) -> Changes:
    """Nothing, if the ruling would be refused. `but` has the codes of boards it cannot change."""
    if not (found := [copy(contest) for contest in contests if contest]):
        return []
    stored = StoredBoard.objects.filter(event__in=[it for it in found if isinstance(it, Event)])
    try:
        with changing(club), rolled_back():
            # A board that is ranked again is a new row. New points show only on its season's.
            was = set(stored.values_list("event", "code", "pk"))
            ruling()
            now = set(stored.values_list("event", "code", "pk"))
            changed = {(event, code) for event, code, _pk in was ^ now}
            after = _boards(club, found, changed, but)
    except Conflict:
        return []
    before = _boards(club, found, changed, but)
    changes = (_compare(before.get(key), after.get(key)) for key in before | after)
    return [(heading, rows) for heading, rows in changes if rows]


def moment(club: Club) -> str:
    """While it is the same so is every stored result, which only a close or a logged act moves."""
    newest = club.log.order_by("-id").values_list("id", flat=True).first()
    return f"{newest} {club.events.filter(result_stored=True).count()}"


def page(
    request: HttpRequest,
    form: Form,
    preview: Callable[[], Changes],
    rule: Callable[..., None],
    as_of: str = "",
    **words: Any,
) -> HttpResponse:
    """Lists the changes, and then calls `rule` with the form's data.

    Changes that follow from stored results alone hold `as_of` a `moment`, and are not worked out
    twice. It leads `back`, or on to an `award` that the ruling calls for.
    """
    changes = cache(preview)

    def agreed() -> str:
        return signature([repr(board) for board in changes()])

    if form.is_valid():
        with form.showing_refusals() as data:
            # The page may have been left open while something closed, or someone else ruled.
            holds = as_of and as_of == request.POST.get("as_of")
            if not holds and request.POST.get("agreed") not in (None, agreed()):
                message = _("Nothing has changed yet. Check what this would change.")
                raise Conflict("check_again", message)
            rule(**data)
            messages.success(request, _("The results are updated, and your ruling is in the log."))
            return redirect(words.get("award", words["back"]))
    words |= {"changes": changes(), "agreed": agreed(), "as_of": as_of}
    return form.page(template="clubs/ruling.html", **words)


def _boards(
    club: Club, contests: list[Contest], changed: set[Any], but: Collection[str]
) -> dict[tuple[Contest, str], Board]:
    """Of the events' boards only those that have `changed`, since a season has hundreds."""
    boards: defaultdict[Contest, dict[str, Board]] = defaultdict(dict)
    for event, own in tabs.of_events(club, {event for event, _code in changed}):
        shown = (tab for tab in own if tab.offered and (event.pk, tab.code) in changed)
        boards[event] = {tab.code: tab.draw() for tab in shown}
    for run in contests:
        if not isinstance(run, Event):
            run.refresh_from_db()
            moving = (tab for tab in tabs.of(run) if tab.offered and tab.code not in but)
            boards[run] = {tab.code: tab.draw() for tab in moving}
    return {(it, code): board for it in contests for code, board in boards[it].items()}


def _compare(before: Board | None, after: Board | None) -> tuple[str, list[str]]:
    (old, old_columns), (new, new_columns), board = _parts(before), _parts(after), after or before
    assert board
    sentences, position, alike = [], _("Position"), old_columns == new_columns

    def texts(row: Row | None, columns: list[Column]) -> dict[str, str]:
        if row is None:
            return {}
        return {position: row.place or "–"} | {it.label: row.text(it) for it in columns}

    for key in new | old:
        if alike and old.get(key) == new.get(key):
            continue
        # Of a row that comes or goes, its position and its leading figure say enough.
        most = None if key in old and key in new else 1
        was, now = texts(old.get(key), old_columns[:most]), texts(new.get(key), new_columns[:most])
        pairs = ((label, was.get(label, "–"), now.get(label, "–")) for label in was | now)
        if moves := [f"{label}: {isolate(a)} → {isolate(b)}" for label, a, b in pairs if a != b]:
            sentences.append(" · ".join([isolate(key[0]), *moves]))
    names = {"competition": isolate(board.name), "board": board.title}
    return _("%(competition)s: %(board)s") % names, sentences


def _parts(board: Board | None) -> tuple[dict[tuple[str, int, int], Row], list[Column]]:
    """Its rows and its columns, with totals standing for the holes behind them."""
    if board is None:
        return {}, []
    rows, seen = {}, Counter[tuple[str, int]]()
    for row in board.for_the_public().rows:
        # Former players share a name, and two cards of one merged member an id too.
        seen[key := (row.name, row.id)] += 1
        rows[*key, seen[key]] = row
    columns = dict.fromkeys([*board.lead, *board.details, *board.columns])
    return rows, [column for column in columns if column.kind != "hole"]
