"""What the `roster` command says of a reading, since it has no preview in which to ask."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.roster.names import Fate
from clubs.roster.reading import Reading
from clubs.roster.rows import refusal
from common.text import isolate

_ROWS_NAMED = 10
_ASSUMED = (
    "The file was read as Windows-1252. If letters look wrong, choose another with --encoding, "
    "such as cp1250 (Central European), cp1251 (Cyrillic) or mac_roman."
)


def notes(reading: Reading) -> list[str]:
    """What was assumed or passed over. Refuses where the preview would ask or leave someone out."""
    if reading.doubts:
        advice = _(
            "Choose the sheet, the header row and the name columns in the preview of “Add members”,"
            " or keep one sheet, headed “Name” or “First name” and “Last name”."
        )
        raise refusal(*reading.doubts, advice)
    assumed = [_ASSUMED] if reading.assumed_encoding else []
    if problems := reading.having(Fate.PROBLEM):
        sentence = _("Row %(row)s: %(problem)s")
        listed = [sentence % {"row": each.row.number, "problem": each.text} for each in problems]
        raise refusal(*_first_few(listed), *assumed)
    if not reading.names:
        raise refusal(_("There are no names here."))
    return assumed + _first_few(_passed_over(reading))


def _passed_over(reading: Reading) -> list[str]:
    headers = reading.having(Fate.HEADER)
    width = max([len(each.row.cells) for each in headers] + [max(reading.layout.columns) + 1])
    said = []
    for outcome in reading.outcomes:
        row, left = outcome.row, outcome.row.filled
        if outcome.fate == Fate.TITLE:
            note = _("Row %(row)s was taken as a title: “%(text)s”.")
        elif outcome.fate == Fate.HEADER:
            note = _("Row %(row)s was taken as the header: “%(text)s”.")
        else:
            note = _("Row %(row)s: “%(text)s” was not taken as a name.")
            if outcome.fate == Fate.NAME:
                left = [cell for cell in row.cells[width:] if cell]
        if left:
            note %= {"row": row.number, "text": isolate(", ".join(left)[:60])}
            said.append(f"{note} {outcome.text}".strip() if outcome.fate == Fate.ASIDE else note)
    return said


def _first_few(sentences: list[str]) -> list[str]:
    more = len(sentences) - _ROWS_NAMED
    if more <= 0:
        return sentences
    rest = ngettext("And %(count)s more row.", "And %(count)s more rows.", more) % {"count": more}
    return [*sentences[:_ROWS_NAMED], rest]
