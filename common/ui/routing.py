"""Path converters that let through only what could be in the database."""

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter


class _Id(IntConverter):
    regex = "[0-9]{1,18}"


class _Code(StringConverter):
    regex = "[A-Za-z0-9-]{1,40}"

    def to_python(self, value: str) -> str:
        # Phones capitalise what is typed from a slip.
        return value.lower()


def register_converters() -> None:
    register_converter(_Id, "id")
    register_converter(_Code, "code")
