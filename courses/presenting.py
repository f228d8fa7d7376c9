"""What any page needs in order to show a competition's Play button or its board."""

from typing import Any

from courses import cards
from courses.board import Board
from courses.board_json import as_json
from courses.models import Competition
from players.models import Player


def tee_context(competition: Competition, player: Player | None) -> dict[str, Any]:
    """Where the viewer stands in a competition, for its Play button."""
    mine = competition.cards.filter(player=player) if player else competition.cards.none()
    return {
        "competition": competition,
        "unfinished": mine.playing().order_by("-ranked").first(),
        "ranked_card": mine.filter(ranked=True).first(),
        "may_study": cards.may_study(competition, player),
    }


def board_context(board: Board, address: str, player: Player | None, study: bool) -> dict[str, Any]:
    """For courses/_board.html. `address` is the board's place in the API, such as "courses/abc"."""
    rows = [*board.rows, board.me] if board.me else board.rows
    live = {
        "board": as_json(board),
        "socket": f"/ws/v1/{address}",
        "api": f"/api/v1/{address}/leaderboard",
        "pro": f"/api/v1/{address}/pro" if study else None,
        "replays": study,
        "viewer": player.pk if player else None,
        # A closed board keeps the ids that it published, but a badge follows a merge.
        "people": {row.id: row.person for row in rows if row.person not in (0, row.id)},
    }
    # A live leaderboard marks each hole, unless it shows whole rounds.
    more = "" if "round_count" in board.facts else "marks"
    return {"board": board, "live": live, "shorthand": f"{board.shorthand} {more}"}
