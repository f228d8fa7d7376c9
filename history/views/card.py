"""One round's scorecard page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs import access
from clubs.events.standings import standings
from common.errors import NotFound
from common.ui.links import absolute_url
from courses import boards, cards, notes
from courses.models import Competition, Scorecard
from courses.presenting import board_context
from courses.rows import Board, BoardRow
from history import results, visibility
from players.models import Player
from players.visitors import with_player


@with_player
def scorecard(request: HttpRequest, player: Player, card_id: int) -> HttpResponse:
    card = visibility.find_card(player, card_id)
    competition = card.competition
    mine, study = card.player_id == player.pk, cards.may_study(competition, player)
    context: dict[str, Any] = {
        "card": card,
        "competition": competition,
        "mine": mine,
        "against_par": results.against_par(card) if card.finished else "",
        "note": notes.words(card.note, len(card.scores)),
        "beaten": None,
    }
    board, entry, address = _board_with(card, player) or (None, None, "")
    if board:
        context["board"] = board_context(board, address, player, study)
    if board and entry:
        context |= {"entry": entry, "place": results.place(entry, board)}
        context["note"] = entry.get("note") or context["note"]
    if mine and card.finished:
        stands = entry is None or entry["status"] == card.status
        beaten = results.best_beaten(card) if stands else None
        url = absolute_url(request, competition.get_absolute_url())
        top_half = board and entry and 0 < 2 * entry.get("position", 0) <= board["finishers"]
        boast = context["place"] if top_half else ""
        text = results.share_text(card, url, good_place=boast, personal_best=beaten is not None)
        context |= {"beaten": beaten, "url": url, "share_text": text}
    return render(request, "history/card.html", context)


def _board_with(card: Scorecard, viewer: Player) -> tuple[Board, BoardRow | None, str] | None:
    """The card's board, its entry there and the board's address, if the viewer may still see it."""
    competition = card.competition
    if competition.kind != Competition.Kind.EVENT:
        entry = boards.standing(card) if card.ranked and not card.hidden else None
        return boards.leaderboard_for(competition, viewer), entry, f"courses/{competition.code}"
    try:
        member, event = access.at_event(viewer, competition.code)
    except NotFound:
        return None
    result = standings(event)
    return result.board(viewer=member), result.row_of(card.pk), f"events/{competition.code}"
