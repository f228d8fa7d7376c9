"""A roster's Handicap column, taken as its new members' starting handicaps."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing
from clubs.members import joining
from clubs.models import Member, StartingHandicap
from clubs.roster.headings import Heading, kind_of
from clubs.roster.rows import Row
from common.errors import Refusal
from common.text import clean, isolate
from golfengine.scoring.handicaps import MAX_HANDICAP

TAKEN = log.Action(
    "roster_handicaps", gettext_lazy("%(actor)s took starting handicaps from a roster")
)

_FIGURE = re.compile(r"'?([-+−]?) ?([0-9]{1,2}(?:[.,][0-9]{1,2})?)")


def figure(cell: str) -> Decimal | None:
    """Better than scratch is +2 to a golfer and -2 to a spreadsheet, our own included."""
    typed = unicodedata.normalize("NFKC", cell[:20]).casefold()
    found = _FIGURE.fullmatch("0" if typed in ("scr", "scratch") else typed)
    if not found:
        return None
    value = Decimal(found[2].replace(",", ".")).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return None if value > MAX_HANDICAP else -value if found[1] else value


def not_one(cell: str) -> str:
    return _("“%(text)s” is not a handicap.") % {"text": isolate(cell[:40])}


def cells(header: Row, rows: list[Row]) -> tuple[int | None, dict[int, str]]:
    """The column with the most handicaps, and what each row has there, by its number."""

    def cell(row: Row, column: int) -> str:
        # Between commas and without quotes, 12,5 has become two cells.
        pair = ",".join(row.cells[column : column + 2])
        split = len(row.cells) > len(header.cells) and _FIGURE.fullmatch(pair)
        return pair if split else row.at(column)

    most, best, found = 0, None, {}
    for column, heading in enumerate(header.cells):
        # In French it is the "index", which at the start of a row only counts the rows.
        if kind_of(heading) == Heading.HANDICAP or (column and heading.casefold() == "index"):
            typed = {row.number: text for row in rows if (text := cell(row, column))}
            if (figures := sum(figure(text) is not None for text in typed.values())) > most:
                most, best, found = figures, column, typed
    return best, found


def in_lines(lines: list[str]) -> dict[str, Decimal]:
    """By name, from the preview's own list, where a line is "Ann Lee; 12.5" or only a name."""
    found: dict[str, Decimal] = {}
    for name, _mark, typed in (line.partition(";") for line in lines):
        if (value := figure(typed.strip())) is not None:
            found.setdefault(clean(name), value)
        elif typed.strip():
            raise Refusal("bad_roster", not_one(typed.strip()))
    return found


def add_with(organiser: Member, names: list[str], starting: Mapping[str, Decimal]) -> int:
    """Returns how many were new. Those who were already members stay as they are."""
    club = organiser.club
    with changing(club):
        before = set(club.members.values_list("pk", flat=True))
        added = joining.add_roster(organiser, names)
        if StartingHandicap.objects.bulk_create(
            StartingHandicap(member_id=pk, rules=club.rules, value=starting[name])
            for pk, name in club.members.values_list("pk", "name")
            if pk not in before and name in starting
        ):
            TAKEN.record(organiser)
        return added
