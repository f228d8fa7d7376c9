"""The running score of a course and its rematches."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import Window
from django.db.models.functions import RowNumber

from courses.models import Competition, Scorecard

# Only the top of each board is read, which keeps a crowded one cheap.
PLAYERS_SHOWN = 8


@dataclass
class Wins:
    card: Scorecard  # their latest, for the name
    count: int = 0


def wins(competition: Competition) -> list[Wins]:
    """Most wins first. A course is won by the sole leader of two or more finished cards."""
    if competition.first_course is None:
        return []
    listed = Scorecard.objects.filter(competition__in=competition.run(), ranked=True)
    place = Window(RowNumber(), partition_by="competition", order_by=["sort_key", "id"])
    placed = listed.finished().filter(hidden=False).annotate(place=place).defer("log")
    leaders = placed.filter(place__lte=PLAYERS_SHOWN).order_by("competition_id", "place")
    table: dict[int, Wins] = {}
    for _, cards in groupby(leaders, key=lambda card: card.competition_id):
        first, *rest = cards
        for card in (first, *rest):
            table.setdefault(card.person, Wins(card)).card = card
        if rest and first.sort_key < rest[0].sort_key:
            table[first.person].count += 1
    return sorted(table.values(), key=lambda wins: -wins.count)[:PLAYERS_SHOWN]
