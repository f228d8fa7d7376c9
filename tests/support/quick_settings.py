"""The real settings for a server that a test starts, less two costs that few tests are about."""

from golfsite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["tests.support.hashers.OneRound"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
