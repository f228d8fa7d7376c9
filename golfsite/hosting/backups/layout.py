"""The lines of a backup file. Fields may be added, with defaults; old files must still read."""

from datetime import datetime

import msgspec

Migration = tuple[str, str]


class Header(msgspec.Struct, tag="par45-backup"):
    made: datetime
    # Empty unless the rows are those of release 0.1 or 0.2, whose logins are signed with it.
    secret_key: str
    migrations: list[Migration]
    # Of the program that wrote the file.
    version: str = ""
    # The host's own .po files, by name.
    translations: dict[str, bytes] = {}


class Table(msgspec.Struct, tag="table"):
    model: str
    fields: list[str]
    last_id: int


class End(msgspec.Struct, tag="end"):
    rows: int
