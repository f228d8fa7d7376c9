"""Choosing between the host's time-zone rules and the `tzdata` package's."""

import re
import zoneinfo
from pathlib import Path

import tzdata


def use_newest() -> None:
    """Python prefers the host's, however old, and old rules put an event at the wrong hour."""
    zoneinfo.reset_tzpath(
        [path for path in zoneinfo.TZPATH if _version(path) > tzdata.IANA_VERSION]
    )
    zoneinfo.ZoneInfo.clear_cache()


def _version(folder: str) -> str:
    """Such as "2025b", or "" if the folder does not say."""
    try:
        with Path(folder, "tzdata.zi").open() as rules:
            found = re.match(r"# version (\d{4}[a-z]+)", rules.readline())
    except OSError:
        return ""
    return found[1] if found else ""
