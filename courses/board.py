"""A board. Pages, sockets, the big screen, paper, files, chat text and the API all draw from it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple, Self

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from common.errors import Refusal
from common.wording import handicap_text, par_text, status_letters, status_words
from courses import notes
from courses.models import Competition, Scorecard, Status
from golfengine.scoring.formats import stroke
from golfengine.scoring.par import HOLES, to_par
from golfengine.scoring.ranking import Place
from golfengine.scoring.sides import Column

PAGE_SIZE = 100
MAX_PAGE = 1_000_000

State = Literal["upcoming", "live", "final", "cancelled"]

_AWAY_AFTER = timedelta(minutes=10)
_AHEAD_ON = {
    "last round": gettext_lazy("ahead on the last round"),
    "last six": gettext_lazy("ahead on the last six"),
    "last three": gettext_lazy("ahead on the last three"),
    "last two": gettext_lazy("ahead on the last two"),
    "last hole": gettext_lazy("ahead on the last hole"),
}


class Figure(NamedTuple):
    """A number that is written another way on a page than in a spreadsheet."""

    value: float
    text: str
    struck: bool = False


@dataclass(frozen=True)
class Row:
    """`reason` is for members' eyes only. A chat gives its `sentence`, if it has one."""

    name: str
    cells: Mapping[str, Any]
    id: int = 0
    namesake: int = 1
    position: int | None = None
    tied: bool = False
    countback: str | None = None
    status: str = ""
    note: str = ""
    reason: str = ""
    sentence: str = ""
    # In a club, those whose row it is.
    members: Collection[int] = ()
    # Whose it is now, where `id` is a member's, or is as it was published before a merge.
    person: int = 0

    @property
    def place(self) -> str:
        if self.position is None:
            return "" if self.status in ("", Status.PLAYING) else status_letters(self.status)
        shape = pgettext("tied", "T%(position)s") if self.tied else "%(position)s"
        return shape % {"position": self.position}

    @property
    def remarks(self) -> list[str]:
        """The small print under its name."""
        said = [] if self.position else [status_words(self.status)]
        return list(filter(None, [*said, self.reason or self.note, self.ahead_on]))

    @property
    def ahead_on(self) -> str:
        return str(_AHEAD_ON[self.countback]) if self.countback else ""

    def cell(self, column: Column) -> Any:
        # A card with no holes has no score, and 0 would be a very good one.
        if self.cells.get("thru") == 0 and column.key != "thru":
            return None
        value = self.cells.get(column.key)
        if column.index is None or value is None:
            return value
        return value[column.index] if column.index < len(value) else None

    def text(self, column: Column) -> str:
        if (value := self.cell(column)) is None:
            return "–"
        if isinstance(value, Figure):
            return value.text
        if column.kind == "par":
            return par_text(value)
        return handicap_text(value) if column.kind == "handicap" else str(value)


@dataclass(frozen=True, kw_only=True)
class Board:
    """A page shows `lead`, and then `details`. A spreadsheet shows `columns`, or else those."""

    # What it is a board of, and which one it is.
    name: str
    title: str
    state: State
    rows: Sequence[Row]
    who: str = ""
    lead: Sequence[Column] = ()
    details: Sequence[Column] = ()
    columns: Sequence[Column] = ()
    # Words a row's `lead` figures for a chat, in the singular and the plural.
    phrase: tuple[str, str] = ("%(lead)s", "%(lead)s")
    footnote: str = ""
    # The terms that the key under it explains.
    shorthand: str = "tied"
    links: Mapping[Column, str] = field(default_factory=dict)

    # The rest is for a leaderboard: one of cards, which is followed hole by hole and has pages.
    competition: Competition | None = None
    page: int = 1
    pages: int = 1
    finishers: int = 0
    me: Row | None = None
    # The columns that compare those still playing, if `lead` cannot.
    in_play: Sequence[Column] = ()
    in_play_key: str = ""
    # What else the API says of it.
    facts: Mapping[str, Any] = field(default_factory=dict)

    def on_page(self, page: int | None, member: int | None = None) -> Self:
        """Cut from a whole field. With no `page`, all of it."""
        shown = self.rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE] if page else self.rows
        pages = page_count(len(self.rows)) if page else 1
        me = next((row for row in self.rows if member in row.members), None)
        return replace(self, rows=shown, page=page or 1, pages=pages, me=me)

    def for_the_public(self) -> Self:
        """Names and results alone: those who never played would make a list of the members."""
        played = (row for row in self.rows if row.status != "NS")
        rows = [replace(row, reason="") if row.reason else row for row in played]
        return replace(self, rows=rows, links={})


def of_cards(competition: Competition, rows: Sequence[Row], **more: Any) -> Board:
    """The leaderboard of plain stroke play."""
    return Board(
        name=competition.api_name,
        title=_("Leaderboard"),
        state=state_of(competition),
        rows=rows,
        lead=worded(stroke.FORMAT.columns(net=False)),
        details=hole_columns(holes=competition.holes),
        shorthand="to_par tied",
        competition=competition,
        **more,
    )


def card_row(card: Scorecard, scores: Sequence[int] | None = None, **more: Any) -> Row:
    """With the `scores` that were stored for it, if those are not the card's own."""
    cells = score_cells(card.scores if scores is None else scores)
    cells |= {"round": card.pk, "on_the_course": on_the_course(card)}
    note = notes.words(card.note, len(card.scores)) if card.note else ""
    whose = {"name": card.shown_name, "id": card.entrant, "namesake": card.namesake}
    own: dict[str, Any] = {"person": card.person, "status": card.status, "note": note}
    return Row(**{"cells": cells, **whose, **own, **more})


def score_cells(scores: Sequence[int]) -> dict[str, Any]:
    return {"scores": scores, "thru": len(scores), "total": sum(scores), "to_par": to_par(scores)}


def placed(place: Place[Any]) -> dict[str, Any]:
    """A row's arguments for its position."""
    return {"position": place.position, "tied": place.tied, "countback": place.countback}


def on_the_course(card: Scorecard) -> bool:
    """Playing now, as against having left a round to finish later."""
    return card.playing and lately(card.moved or card.started)


def lately(moved: datetime) -> bool:
    return timezone.now() - moved < _AWAY_AFTER


def state_of(competition: Competition) -> State:
    if competition.cancelled:
        return "cancelled"
    return "upcoming" if competition.upcoming else "final" if competition.closed else "live"


def worded(columns: Iterable[Column]) -> list[Column]:
    """The engine's columns, in the reader's language."""
    return [replace(column, label=_(column.label)) for column in columns]


def hole_columns(key: str = "scores", holes: int = HOLES) -> list[Column]:
    label = _("Hole %(number)s")
    return [Column(key, label % {"number": at + 1}, "hole", at) for at in range(holes)]


def page_count(rows: int) -> int:
    return max(1, -(-rows // PAGE_SIZE))


def read_page(text: str | None) -> int:
    if not text:
        return 1
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_PAGE):
        message = _("The page must be a whole number from 1 to %(most)s.")
        raise Refusal("bad_page", message % {"most": MAX_PAGE})
    return int(text)
