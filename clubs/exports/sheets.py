"""A club's own records as tables, for CSV, paper and its workbook."""

import html
from collections.abc import Iterator
from decimal import Decimal

from django.utils.html import strip_tags
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from clubs import log, overview
from clubs.boards.exports import sheet_rows
from clubs.handicaps import records
from clubs.models import Club, Member
from clubs.named import Named
from common import bulk, wording
from common.ui.workbooks import Sheet
from golfengine import Rules


def members(club: Club) -> Sheet:
    """Personal links are left out: whoever holds one can take that member's place."""
    rows = [
        [
            Named(member.name, member.entrant),
            _role(member),
            member.joined.astimezone(club.zone).date(),
        ]
        for member in club.active_members
    ]
    return Sheet(_("Members"), [_("Name"), _("Role"), _("Joined")], rows)


def handicaps(club: Club, rules: Rules, *, on_paper: bool = False) -> Sheet:
    """A plus handicap is written "+2" on paper, and is the number -2 to a spreadsheet."""

    def shown(value: Decimal | int | None) -> object:
        return wording.handicap_text(value) if on_paper and value is not None else value

    listed = records.listed(club, rules)
    return Sheet(
        _("Handicaps, %(rules)s") % {"rules": wording.title(rules)},
        [_("Name"), pgettext("scorecards", "Cards"), _("Handicap"), _("Plays off")],
        [
            [Named(who.name, who.entrant), len(it.rounds), shown(it.value), shown(it.playing)]
            for who, it in listed
        ],
    )


def whole_club(club: Club) -> Iterator[Sheet]:
    yield members(club)
    for rules in Rules:
        sheet = handicaps(club, rules)
        if rules == club.rules or any(
            cards or value is not None for _name, cards, value, _off in sheet.rows
        ):
            yield sheet
    for label, board in overview.every_board(club):
        columns, *rows = sheet_rows(board)
        title = _("%(competition)s: %(board)s") % {"competition": board.name, "board": board.title}
        yield Sheet(title, [str(column) for column in columns], rows, (board.name, label))
    notices = club.notices.select_related("author").order_by("-id")
    yield Sheet(
        _("Notices"),
        [_("When"), _("Name"), _("Notice")],
        [[it.posted.astimezone(club.zone), it.author.shown_name, it.text] for it in notices],
    )
    lines = (
        [line.at.astimezone(club.zone), html.unescape(strip_tags(log.word(line)))]
        for line in bulk.newest_first(log.lines(club))
    )
    yield Sheet(_("Log"), [_("When"), _("What happened")], lines)


def _role(member: Member) -> str:
    if member.organiser:
        return _("Organiser")
    return _("Member") if member.has_device else _("Link not used yet")
