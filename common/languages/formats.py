"""Dates, numbers and ordinals. Shapes are phrases, so that a .po file holds all of a language."""

from contextlib import suppress
from datetime import date, timedelta

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from django.conf import settings
from django.utils import dateformat
from django.utils.formats import get_format
from django.utils.translation import get_language, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

_DATES = {
    "day": pgettext_lazy("date format: 5 March", "j F"),
    "day and year": pgettext_lazy("date format: 5 March 2027", "j F Y"),
    "short day": pgettext_lazy("date format: 5 Mar", "j M"),
    "short day and year": pgettext_lazy("date format: 5 Mar 2027", "j M Y"),
    "moment": pgettext_lazy("date format: Fri 5 Mar, 19:30", "D j M, H:i"),
}


def date_text(day: date, style: str) -> str:
    return dateformat.format(day, str(_DATES[style]))


def time_until(wait: timedelta) -> str:
    """Django's `timeuntil` gives a form that German cannot put after "in"."""
    hours, minutes = divmod(max(0, wait // timedelta(minutes=1)), 60)
    if (days := hours // 24) >= 2:
        return ngettext("in %(count)s day", "in %(count)s days", days) % {"count": days}
    return _("in %(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes}


def decimal(figure: str) -> str:
    """A figure written with a point, with the language's own mark in its place."""
    return figure.replace(".", get_format("DECIMAL_SEPARATOR"))


def spreadsheet_point(accepted: str) -> str:
    """The decimal mark where the reader is: Spanish has a comma in Spain and a point in Mexico.

    The browser's first language counts unless we speak it and the reader has chosen another.
    """
    language, spoken = get_language(), dict(settings.LANGUAGES)
    asked = [(tag, tag.split("-")[0]) for tag, _weight in parse_accept_lang_header(accepted)]
    unspoken = [tag for tag, base in asked[:1] if base not in spoken]
    for tag in (*unspoken, *(tag for tag, base in asked if base == language), language):
        with suppress(ValueError, UnknownLocaleError):
            return get_decimal_symbol(Locale.parse(tag, sep="-"))
    return "."


def ordinal(number: int) -> str:
    """Plain text, which Django's is not in French."""
    ending = 0 if number % 100 in (11, 12, 13) else number % 10
    if number == 1:
        return pgettext("ordinal", "1st")
    shapes = {
        1: pgettext("ordinal: 21, 31", "%(number)sst"),
        2: pgettext("ordinal: 2, 22", "%(number)snd"),
        3: pgettext("ordinal: 3, 23", "%(number)srd"),
    }
    return shapes.get(ending, pgettext("ordinal: 4, 11", "%(number)sth")) % {"number": number}
