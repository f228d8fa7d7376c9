"""A name that knows whose it is, so that a page can put their colour and mark beside it."""

from typing import Self

from common.text import shown_name


class Named(str):
    """`person` is their id on a board."""

    person: int

    def __new__(cls, name: str, person: int = 0) -> Self:
        named = super().__new__(cls, shown_name(name))
        named.person = person
        return named
