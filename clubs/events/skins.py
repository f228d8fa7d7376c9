"""An event's skins."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.boards import tables
from clubs.boards.tables import Row, Table
from clubs.events.competitors import Competitor
from clubs.events.standings import Standings
from common.text import shown_name
from golfengine.scoring.formats import skins


def play(result: Standings) -> skins.Skins[Competitor]:
    return skins.play(result.side_game_cards())


def table(result: Standings) -> Table:
    game, column = play(result), tables.worded(skins.COLUMN)
    rows = [
        Row(
            shown_name(winner.name),
            {column.key: game.won_by(winner)}
            | tables.hole_cells([h.skins if h.winner == winner else None for h in game.holes]),
            members=[winner.entry.member_id],
            **tables.placed(place),
        )
        for place in game.places
        for winner in [place.entry]
    ]
    left = game.unclaimed
    unclaimed = ngettext("%(count)s skin is unclaimed.", "%(count)s skins are unclaimed.", left)
    return Table(
        title=_("Skins, net") if result.net else _("Skins, gross"),
        state=tables.state_of(result.current.competition),
        who=_("Name"),
        columns=[column, *tables.hole_columns()],
        rows=rows,
        lead=[column],
        details=tables.hole_columns(),
        phrase=skins.PHRASE,
        shorthand="skins tied net" if result.net else "skins tied gross",
        footnote=unclaimed % {"count": left} if left and result.side_game_cards() else "",
    )
