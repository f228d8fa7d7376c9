"""What a cell holds: a name and what was typed around it, or a total."""

import re
from collections.abc import Sequence
from functools import lru_cache

from clubs.roster.rows import MAX_ROWS

_LIST_MARK = re.compile(r"^(?:[-–*•·◦▪☐]|#\d{1,4}|\(?\d{1,4}(?:[.):]| ?[-–] )+) ?(?=[^\W\d]|[\"'])")
_CONTACT = re.compile(
    r"(?:\b(?:tel|phone|mob|mobile|e-?mail)\b[.:]* ?)?"
    r"(?:(?<![^\s<(\[,;])[^\s<>()\[\],;]+@[^\s<>()\[\],;]+"
    r"|\+?\d(?:[ ()./-]{0,2}\d){8,}(?![\d:])|(?<=[-–:] )\d{3}[ -]?\d{3,5}$)",
    re.IGNORECASE,
)
_TOTALS = {"total", "totals", "totales", "totaux", "subtotal", "gesamt", "gesamtsumme", "insgesamt"}
# Some of these are names too, so they make a total only beside a figure.
_COUNTING = """sum count average grand number of members players summe zwischensumme gesamtergebnis
    anzahl mittelwert durchschnitt mitglieder spieler somme sous général nombre de des membres
    joueurs adhérents moyenne suma general promedio media número socios miembros jugadores"""
_ABOUT_A_TOTAL = _TOTALS | set(_COUNTING.split())


@lru_cache(MAX_ROWS)  # a workbook can repeat one long text in every cell
def bare(cell: str) -> str:
    """Without its number in a list, or the address or phone number beside it."""
    cell = _LIST_MARK.sub("", cell)
    parts = _CONTACT.split(cell) if len(cell) < 200 else [cell]
    lettered = [part for part in parts if any(map(str.isalpha, part))]
    if len(parts) == 1 or len(lettered) != 1:
        return cell
    name = lettered[0].lstrip(" -–—,;:|>)]").rstrip(" -–—,;:|<([").strip("\"'")
    return name or cell


@lru_cache(MAX_ROWS)
def is_words(cell: str) -> bool:
    start = bare(cell)[:80]
    return "@" not in start and sum(map(str.isalpha, start)) > sum(map(str.isdigit, start))


def is_total(cells: Sequence[str], *, at_the_end: bool = False) -> bool:
    text = " ".join(cells)[:200].casefold()
    words = set(re.findall(r"[^\W\d_]+", text))
    counted = at_the_end and bool(words) and any(map(str.isdigit, text))
    return words <= _ABOUT_A_TOTAL and (counted or not words.isdisjoint(_TOTALS))
