"""The `golfsite` command, which is also manage.py."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from golfsite import __version__


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        return print(__version__)
    os.environ["DJANGO_SETTINGS_MODULE"] = "golfsite.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in any script, whatever the locale says.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        # Django would hide a bad variable behind "unknown command".
        import golfsite.settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line()
        sys.stdout.flush()
    except BrokenPipeError:
        # Its reader, such as `head`, has had enough. Python would flush again, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
