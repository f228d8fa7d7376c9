"""One round's scorecard page."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs import access
from clubs.boards import leaderboards
from clubs.events.standings import standings
from clubs.knockouts import bracket
from clubs.knockouts.advancing import Bracket
from coaching import visibility
from common.errors import NotFound
from common.ui.links import absolute_url
from courses import boards, cards, notes
from courses.models import Scorecard
from courses.presenting import board_context
from courses.rows import Board, BoardRow
from history import results
from players.models import Player
from players.visitors import with_player


class CardOnBoard(NamedTuple):
    """A card on its board. `place` says how it stands, and `boast` too if that is worth telling."""

    board: Board
    address: str
    shorthand: str
    entry: BoardRow | None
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
        "against_par": results.against_par(card) if card.finished else "",
        "note": notes.words(card.note, len(card.scores)),
        "beaten": None,
    }
    found = _on_board(card, player)
    entry = found.entry if found else None
    if found:
        context["board"] = board_context(found.board, found.address, player, study)
        context |= {"place": found.place, "shorthand": f"{found.shorthand} thru marks"}
    if entry:
        context |= {"entry": entry, "note": entry.get("note") or context["note"]}
    if mine and card.finished:
        stands = entry is None or entry["status"] == card.status
        beaten = results.best_beaten(card) if stands else None
        url = absolute_url(request, competition.get_absolute_url())
        boast = found.boast if found else ""
        text = results.share_text(card, url, good_place=boast, personal_best=beaten is not None)
        context |= {"beaten": beaten, "url": url, "share_text": text}
    return render(request, "history/card.html", context)


def _on_board(card: Scorecard, viewer: Player) -> CardOnBoard | None:
    """None if the viewer may no longer see the card's board."""
    competition, code = card.competition, card.competition.code
    if not competition.policy.members_only:
        entry = boards.standing(card) if card.ranked and not card.hidden else None
        board = boards.leaderboard_for(competition, viewer)
        return _placed(CardOnBoard(board, f"courses/{code}", "to_par tied", entry))
    try:
        member, event = access.at_event(viewer, code)
    except NotFound:
        return None
    result = standings(event)
    board, shorthand = result.board(viewer=member), leaderboards.shorthand(result)
    found = CardOnBoard(board, f"events/{code}", shorthand, result.row_of(card.pk))
    if not event.knockout:
        return _placed(found)
    # In a knockout the match is the result, and a place among the round's totals wins nothing.
    match = card.player_id == viewer.pk and bracket.match_of(Bracket(event.knockout), member, event)
    if not match:
        return found
    return found._replace(place=match["sentence"], shorthand=f"up margin {shorthand}")


def _placed(found: CardOnBoard) -> CardOnBoard:
    if found.entry is None:
        return found
    place = results.place(found.entry, found.board)
    top_half = 2 * found.entry.get("position", 0) <= found.board["finishers"]
    return found._replace(place=place, boast=place if top_half else "")
