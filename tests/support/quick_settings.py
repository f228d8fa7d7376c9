"""The real settings for a server that a test starts, less the costs that few tests are about."""

from analysis import jobs
from golfsite.settings import *  # noqa: F403
from tests.support import push, shortcuts

PASSWORD_HASHERS = ["tests.support.hashers.OneRound", PASSWORD_HASHERS[0]]  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
shortcuts.skip_fsync(DATABASES["default"])  # noqa: F405
shortcuts.deal_any_daily()
jobs.answer = shortcuts.answer
push.send_only_to_the_mock()
