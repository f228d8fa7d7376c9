"""What a cell holds: a name and what was typed around it, a total, or a greeting."""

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
_PAID = r"(?i:(?:un|not |nicht |non |no )?(?:paid|bezahlt|payée?|pagad[oa]))"
_HANDICAP = r"(?i:hcp|handicap)?[.: ]{,2}[-+]?\d\d?"
# After a dash, a capital may begin the rest of a surname.
_REMARK = re.compile(
    rf" [-–—] (?:[a-z£€$\d?]|{_PAID}).*| \(?{_PAID}\)?$|[ ✓✔✅]*[✓✔✅]\ufe0f?$"
    rf"|,? \(?{_HANDICAP}[.,]\d\d?\)?$| \({_HANDICAP}\)$"
)
_GREETING = re.compile(
    r"((hi|hello|hey|dear|(good )?(morning|evening)|hallo|liebe|bonjour|salut|chers|hola)"
    r"( (all|every(one|body)|folks|friends|members|zusammen|alle|mitglieder|à tous|amis|a todos)|"
    r" [^,;]*[,!])|hi|hello|hallo|bonjour|hola|(many )?thanks( all)?|thank you|cheers|best wishes"
    r"|((kind|best) )?regards|(viele|liebe|beste) grüße|danke|cordialement|merci|saludos|gracias"
    r"|sent from my .*)[ ,.!:]*",
    re.IGNORECASE,
)
_TOTALS = {"total", "totals", "totales", "totaux", "subtotal", "gesamt", "gesamtsumme", "insgesamt"}
# Some of these are names too, so they make a total only beside a figure.
_COUNTING = """sum count average grand number members players summe zwischensumme gesamtergebnis
    anzahl mittelwert durchschnitt mitglieder spieler somme sous général nombre membres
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


def without_remark(name: str) -> str:
    """As in "Di Fox - paid" or "Cy Wu 12.4"."""
    rest = _REMARK.sub("", name) if len(name) < 200 else name
    return rest if any(map(str.isalpha, rest)) else name


def is_greeting(cells: Sequence[str]) -> bool:
    """How a mail begins or ends."""
    return len(cells) == 1 and bool(_GREETING.fullmatch(cells[0]))


@lru_cache(MAX_ROWS)
def is_words(cell: str) -> bool:
    start = bare(cell)[:80]
    return "@" not in start and sum(map(str.isalpha, start)) > sum(map(str.isdigit, start))


def is_total(cells: Sequence[str], *, at_the_end: bool = False) -> bool:
    text = " ".join(cells)[:200].casefold()
    words = set(re.findall(r"[^\W\d_]+", text)) - {"of", "de", "des"}
    counted = at_the_end and bool(words) and any(map(str.isdigit, text))
    return words <= _ABOUT_A_TOTAL and (counted or not words.isdisjoint(_TOTALS))
