"""Lists of people that are not tables: the recipients of a mail, and a file of vCards."""

import quopri
import re

_LABEL = re.compile(r"^(?:to|cc|bcc|from|an|von|à|de|cci|para|cco) ?: *", re.I | re.M)
_OTHER_FIELD = re.compile(r"(subject|sent|date|betreff|gesendet|objet|envoyé|asunto|enviado).{,4}:")
_TWO_ADDRESSES = re.compile(r"@[^\s<>@]{1,80}>[,;][^\n<>]{,200}<")
_CELLS = re.compile(r'\t|"[,;]"|^[^"<>@]*[,;]\w')
# A long line is wrapped at any space.
_WRAPPED = re.compile(r"(>[,;] [^\n@:>]{1,80})\n(?=[^\n@:]{,80}<)|\n(?= ?<)")


def recipients(text: str) -> list[str] | None:
    """One for each person in `Ann Lee <a@x.org>, "Ray, Bob" <b@x.org>`. None for any other text."""
    first = text.lstrip().partition("\n")[0].rstrip()
    listed = _LABEL.search(text) or first.rstrip(",;").endswith(">") or _TWO_ADDRESSES.search(text)
    if not listed or _CELLS.search(first):
        return None
    lines = _LABEL.sub("", _WRAPPED.sub(r"\1 ", text)).split("\n")
    return [person for line in lines for person in _people(line)]


def _people(line: str) -> list[str]:
    if _OTHER_FIELD.match(line.casefold()):
        return []
    between = ";" if ";" in line else ","
    people: list[str] = []
    for found in re.findall(rf'(?:"[^"]{{,200}}"|[^{between}])+', line):
        piece, before = found.strip(), people[-1] if people else "@"
        # Outlook puts no quotes around "Lee, Ann".
        half = " " not in before or " " not in piece.partition("<")[0].strip()
        if between == "," and half and "<" in piece and not re.search("[@,]", before):
            people[-1] += f", {piece}"
        else:
            people.append(piece)
    return people


def in_vcards(text: str) -> list[str] | None:
    """The name on each card, or "?". None for any other text."""
    cards = re.split(r"^BEGIN:VCARD$", re.sub(r"\n[ \t]", "", text), flags=re.I | re.M)
    return None if cards[0].strip() or not cards[1:] else [_full_name(card) for card in cards[1:]]


def _full_name(card: str) -> str:
    found = re.search(r"^FN(;[^:\n]*)?:((?:.*=\n)*.+)", card, re.I | re.M)
    if not found:
        return "?"
    name = found[2]
    if "QUOTED-PRINTABLE" in (found[1] or "").upper():  # as Android saves them
        name = quopri.decodestring(name.encode()).decode(errors="replace")
    return re.sub(r"\\([,;\\])", r"\1", name)
