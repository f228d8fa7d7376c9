"""A public leaderboard, read from an index so that its size hardly matters."""

from django.db.models import Count

from courses.board import PAGE_SIZE, Board, Row, card_row, of_cards, page_count
from courses.models import Competition, Scorecard, Scorecards, Status
from golfengine.scoring.ranking import countback, countback_key, rank
from players.models import Player


def leaderboard(competition: Competition, page: int = 1, player: Player | None = None) -> Board:
    """Pages run through the positioned rows and on into the others."""
    cards = listed(competition)
    counts = dict(cards.order_by().values_list("status").annotate(cards=Count("*")))
    rows: list[Row] = []
    skip = (page - 1) * PAGE_SIZE
    for status in Status:
        count, room = counts.get(status, 0), PAGE_SIZE - len(rows)
        if room and skip < count:
            alike = cards.filter(status=status)
            shown = list(alike[skip : skip + room])
            rows += (
                _place(alike, shown, skip) if status == Status.FINISHED else map(card_row, shown)
            )
        skip = max(0, skip - count)
    # Unordered, so that the planner looks the player up instead of walking the board.
    mine = list(cards.filter(player=player).order_by()) if player else []
    return of_cards(
        competition,
        rows,
        page=page,
        pages=page_count(sum(counts.values())),
        finishers=counts.get(Status.FINISHED, 0),
        me=standing(min(mine, key=lambda card: card.pk)) if mine else None,
        facts={"rematch": competition.rematch.code if competition.rematch else None},
    )


def standing(card: Scorecard) -> Row:
    if not card.finished:
        return card_row(card)
    return _place(listed(card.competition).finished(), [card], skipped=None)[0]


def listed(competition: Competition) -> Scorecards:
    cards = competition.cards.filter(ranked=True, hidden=False)
    return cards.defer("log").order_by("sort_key", "id")


def _place(finished: Scorecards, cards: list[Scorecard], skipped: int | None) -> list[Row]:
    """Position a stretch of the finished cards, whose ties may reach past either end of it."""
    if not cards:
        return []
    first, last = cards[0].sort_key, cards[-1].sort_key
    ahead = 0 if skipped == 0 else finished.filter(sort_key__lt=first).count()
    shared = {key for key in {first, last} if finished.filter(sort_key=key)[1:2].exists()}
    follower = finished.filter(sort_key__gt=last)[:1]
    rows = []
    steps = countback(len(cards[0].scores))
    places = rank([*cards, *follower], lambda card: countback_key(card.scores, steps), steps)
    for place in places[: len(cards)]:
        key = place.entry.sort_key
        position = ahead + 1 if key == first else (skipped or 0) + place.position
        tied = place.tied or key in shared
        rows.append(card_row(place.entry, position=position, tied=tied, countback=place.countback))
    return rows
