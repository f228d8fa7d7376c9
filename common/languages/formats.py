"""Dates, numbers and ordinals as the reader writes them."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton
from babel.numbers import get_decimal_symbol
from django.conf import settings
from django.utils.formats import get_format
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from common.languages import ENGLISH

# CLDR's skeletons: which parts a date has. Each language has its own order and marks for them.
_DATES = {
    "day": ["MMMMd"],
    "day and year": ["yMMMMd"],
    "short day": ["MMMd"],
    "short day and year": ["yMMMd"],
    "moment": ["MMMEd", "Hm"],
}


def date_text(day: date, style: str) -> str:
    as_it_reads = datetime.fromisoformat(day.isoformat()[:16]).replace(tzinfo=UTC)
    return _date_text(as_it_reads, style, get_language() or ENGLISH)


@lru_cache(maxsize=4096)
def _date_text(day: datetime, style: str, language: str) -> str:
    """Not in its own zone, or the same moment in another would pass for it."""
    locale = _locale(language)
    written = ", ".join(format_skeleton(each, day, locale=locale) for each in _DATES[style])
    # CLDR leaves out that French alone writes the first of a month as an ordinal.
    first = locale.language == "fr" and day.day == 1
    return written.replace("1", "1er", 1) if first else written


@cache
def _locale(language: str) -> Locale:
    """A host can add a language that CLDR does not know."""
    try:
        return Locale.parse(language, sep="-")
    except (ValueError, UnknownLocaleError):
        return Locale.parse(ENGLISH, sep="-")


def time_until(wait: timedelta) -> str:
    """Django's `timeuntil` gives a form that German cannot put after "in"."""
    hours, minutes = divmod(max(0, wait // timedelta(minutes=1)), 60)
    if (days := hours // 24) >= 2:
        return ngettext("in %(count)s day", "in %(count)s days", days) % {"count": days}
    if not hours:
        return _("in %(minutes)s min") % {"minutes": max(1, minutes)}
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
