"""A board as columns and rows. Pages, the big screen, paper, CSV and chat text all start here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any, ClassVar, Literal, NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.wording import handicap_text, par_text, status_words
from courses.models import Competition
from golfengine.scoring.par import HOLES
from golfengine.scoring.ranking import Place
from golfengine.scoring.sides import Column

State = Literal["upcoming", "live", "final", "cancelled"]


class Figure(NamedTuple):
    """A number that is written another way on a page than in a spreadsheet."""

    value: float
    text: str
    struck: bool = False


@dataclass(frozen=True)
class Row:
    """A row with no position gives a chat its `sentence`. `reason` is for members' eyes only."""

    name: str
    cells: Mapping[str, Any]
    position: int | None = None
    tied: bool = False
    countback: str | None = None
    status: str = ""
    note: str = ""
    reason: str = ""
    sentence: str = ""
    members: Collection[int] = ()
    played: bool = True

    @property
    def place(self) -> str:
        if self.position is None:
            return self.status
        shape = pgettext("tied", "T%(position)s") if self.tied else "%(position)s"
        return shape % {"position": self.position}

    @property
    def status_in_full(self) -> str:
        return "" if self.position else status_words(self.status)


@dataclass(frozen=True)
class Table:
    """A spreadsheet has all the `columns`. A page has `lead`, and then `details`.

    `phrase` words a row's `lead` figures for a chat, in the singular and the plural.
    `shorthand` names what the key under it explains.
    """

    template: ClassVar[str] = "clubs/_table.html"

    title: str
    state: State
    who: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    lead: Sequence[Column] = ()
    details: Sequence[Column] = ()
    phrase: tuple[str, str] = ("%(lead)s", "%(lead)s")
    footnote: str = ""
    shorthand: str = "tied"
    # Where a column's heading leads, by key.
    links: Mapping[str, str] = field(default_factory=dict)

    def for_the_public(self) -> "Table":
        """Names and results alone: those who never played would make a list of the members."""
        rows = [replace(row, reason="") for row in self.rows if row.played]
        return replace(self, rows=rows, links={})


def placed(place: Place[Any] | None) -> dict[str, Any]:
    """A row's arguments for its position."""
    if place is None:
        return {}
    return {"position": place.position, "tied": place.tied, "countback": place.countback}


def state_of(competition: Competition) -> State:
    if competition.cancelled:
        return "cancelled"
    return "upcoming" if competition.upcoming else "final" if competition.closed else "live"


def worded(column: Column) -> Column:
    """One of the engine's columns, in the reader's language."""
    return replace(column, label=_(column.label))


def hole_columns() -> list[Column]:
    label = _("Hole %(number)s")
    return [Column(f"hole{n}", label % {"number": n}, "hole") for n in range(1, HOLES + 1)]


def hole_cells(scores: Sequence[int | None]) -> dict[str, int | None]:
    return {f"hole{number}": score for number, score in enumerate(scores, start=1)}


def written(column: Column, value: Any) -> str:
    if value is None:
        return "–"
    if isinstance(value, Figure):
        return value.text
    if column.kind == "par":
        return par_text(value)
    return handicap_text(value) if column.kind == "handicap" else str(value)


def cells_html(row: Row, columns: Sequence[Column]) -> SafeString:
    """Outside the template, which takes too long over a season's thousands of cells."""
    html = []
    for column in columns:
        value = row.cells.get(column.key)
        text = written(column, value)
        text = escape(text) if column.kind == "text" else text
        html.append(f"<s>{text}</s>" if isinstance(value, Figure) and value.struck else text)
    return mark_safe("".join([f"<td>{text}</td>" for text in html]))
