"""So that a test need not know how a translation is worded."""

from django.utils import translation

SHIPPED = ("de", "es", "fr")


def said(language, english, context=None, **values):
    """What the catalogue has for a phrase, which must not be the English."""
    with translation.override(language):
        words = translation.pgettext(context, english) if context else translation.gettext(english)
    assert words != english
    return words % values if values else words


def reading(language, client):
    """The client, as a browser that is set to `language`."""
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client
