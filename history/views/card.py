"""One round's scorecard page."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs import access
from clubs.boards import tabs
from clubs.knockouts import bracket
from clubs.knockouts.advancing import Bracket
from coaching import visibility
from common.errors import NotFound
from common.ui.links import absolute_url
from courses import boards, cards, notes
from courses.board import Board, Row
from courses.models import Scorecard
from courses.presenting import board_context
from history import results
from players.models import Player
from players.visitors import with_player


class CardOnBoard(NamedTuple):
    """A card on its board. `place` says how it stands, and `boast` too if that is worth telling."""

    board: Board
    address: str
    entry: Row | None
    place: str = ""
    boast: str = ""


@with_player
def scorecard(request: HttpRequest, player: Player, card_id: int) -> HttpResponse:
    card = visibility.find_card(player, card_id)
    competition = card.competition
    mine, study = card.player_id == player.pk, cards.may_study(competition, player)
    context: dict[str, Any] = {
        "card": card,
        "competition": competition,
        "mine": mine,
        "against_par": results.against_par(card) if card.finished or card.short else "",
        "note": notes.words(card.note, len(card.scores)),
        "beaten": None,
    }
    found = _on_board(card, player)
    entry = found.entry if found else None
    if found:
        context |= board_context(found.board, found.address, player, study) | {"place": found.place}
    if entry:
        context |= {"entry": entry, "note": entry.note or context["note"]}
    if mine and card.finished and competition.policy.has_board:
        stands = entry is None or entry.status == card.status
        beaten = results.best_beaten(card) if stands else None
        url = absolute_url(request, competition.get_absolute_url())
        boast = found.boast if found else ""
        text = results.share_text(card, url, good_place=boast, personal_best=beaten is not None)
        context |= {"beaten": beaten, "url": url, "share_text": text}
    return render(request, "history/card.html", context)


def _on_board(card: Scorecard, viewer: Player) -> CardOnBoard | None:
    """None if the card has no board, or the viewer may no longer see it."""
    competition, code = card.competition, card.competition.code
    if not competition.policy.has_board:
        return None
    if not competition.policy.members_only:
        entry = boards.standing(card) if card.ranked and not card.hidden else None
        board = boards.leaderboard(competition, player=viewer)
        return _placed(CardOnBoard(board, f"courses/{code}", entry))
    try:
        member, event = access.at_event(viewer, code)
    except NotFound:
        return None
    board = tabs.leaderboard(event)
    entry = next((row for row in board.rows if row.cells["round"] == card.pk), None)
    found = CardOnBoard(board.on_page(1, member.pk), f"events/{code}", entry)
    if not event.knockout:
        return _placed(found)
    # In a knockout the match is the result, and a place among the round's totals wins nothing.
    match = card.player_id == viewer.pk and bracket.match_of(Bracket(event.knockout), member, event)
    if not match:
        return found
    board = replace(found.board, shorthand=f"up margin {board.shorthand}")
    return found._replace(place=match["sentence"], board=board)


def _placed(found: CardOnBoard) -> CardOnBoard:
    if found.entry is None:
        return found
    place = results.place(found.entry, found.board)
    top_half = 2 * (found.entry.position or 0) <= found.board.finishers
    return found._replace(place=place, boast=place if top_half else "")
