"""A public leaderboard, read from an index so that its size hardly matters."""

from django.db.models import Count

from courses.models import Competition, Scorecard, Scorecards, Status
from courses.rows import PAGE_SIZE, Board, BoardRow, empty_board, entry_for
from golfengine.scoring.ranking import countback_key, rank
from players.models import Player


def leaderboard(competition: Competition, page: int = 1) -> Board:
    cards = listed(competition)
    counts = dict(cards.order_by().values_list("status").annotate(cards=Count("*")))
    finishers = counts.get(Status.FINISHED, 0)
    board = empty_board(competition, page, finishers, sum(counts.values()) - finishers)
    board["rematch"] = competition.rematch.code if competition.rematch else None
    skip, room = (page - 1) * PAGE_SIZE, PAGE_SIZE
    for status in Status:
        count = counts.get(status, 0)
        if room and skip < count:
            shown = list(cards.filter(status=status)[skip : skip + room])
            room -= len(shown)
            if status == Status.FINISHED:
                board["rows"] = _place(cards.filter(status=status), shown, skip)
            else:
                board["others"] += map(entry_for, shown)
        skip = max(0, skip - count)
    return board


def leaderboard_for(competition: Competition, player: Player | None, page: int = 1) -> Board:
    board = leaderboard(competition, page)
    # Unordered, so that the planner looks the player up instead of walking the board.
    mine = list(listed(competition).filter(player=player).order_by()) if player else []
    board["me"] = standing(min(mine, key=lambda card: card.pk)) if mine else None
    return board


def standing(card: Scorecard) -> BoardRow:
    if not card.finished:
        return entry_for(card)
    return _place(listed(card.competition).finished(), [card], skipped=None)[0]


def listed(competition: Competition) -> Scorecards:
    cards = competition.cards.filter(ranked=True, hidden=False)
    return cards.defer("log").order_by("sort_key", "id")


def _place(finished: Scorecards, cards: list[Scorecard], skipped: int | None) -> list[BoardRow]:
    """Position a stretch of the finished cards, whose ties may reach past either end of it."""
    if not cards:
        return []
    first, last = cards[0].sort_key, cards[-1].sort_key
    ahead = 0 if skipped == 0 else finished.filter(sort_key__lt=first).count()
    shared = {key for key in {first, last} if finished.filter(sort_key=key)[1:2].exists()}
    follower = finished.filter(sort_key__gt=last)[:1]
    rows = []
    for place in rank([*cards, *follower], lambda card: countback_key(card.scores))[: len(cards)]:
        key = place.entry.sort_key
        row = entry_for(place.entry)
        row["position"] = ahead + 1 if key == first else (skipped or 0) + place.position
        row["tied"] = place.tied or key in shared
        row["countback"] = place.countback
        rows.append(row)
    return rows
