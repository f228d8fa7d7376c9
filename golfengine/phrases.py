"""The engine speaks English, and marks what players read so that a site can translate it."""


class Phrase(str):
    __slots__ = ()


def gettext_noop(english: str) -> Phrase:
    """Under this name, the tools that collect phrases find it."""
    return Phrase(english)


def ngettext_noop(singular: str, plural: str) -> tuple[str, str]:
    return singular, plural


def fill(sentence: str, values: dict[str, object]) -> str:
    if not values:
        return sentence
    filled = sentence % values
    return filled[0].upper() + filled[1:]
