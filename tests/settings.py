"""The real settings, kept away from real data. `--postgres` swaps the database in conftest."""

import atexit
import os
import shutil
import tempfile

for name in [n for n in os.environ if n.startswith(("GOLF_", "DATABASE_URL", "REDIS_URL"))]:
    del os.environ[name]
os.environ["GOLF_DATA_DIR"] = tempfile.mkdtemp(prefix="golf-tests-")
os.environ["GOLF_BACKUP_DIR"] = "off"
atexit.register(shutil.rmtree, os.environ["GOLF_DATA_DIR"], ignore_errors=True)

from golfsite.settings import *  # noqa: E402, F403

# A file, since threads cannot share SQLite's in-memory database as they do a real one.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
