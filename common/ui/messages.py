"""Django's storage for messages, under this installation's own cookie name."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage


class Storage(CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME
