"""The lines of a backup file. Fields may be added, with defaults; old files must still read."""

from datetime import datetime

import msgspec

Migration = tuple[str, str]


class Header(msgspec.Struct, tag="par45-backup"):
    made: datetime
    # Logins are signed with it, and a guest has no other way back in.
    secret_key: str
    migrations: list[Migration]


class Table(msgspec.Struct, tag="table"):
    model: str
    fields: list[str]
    last_id: int


class End(msgspec.Struct, tag="end"):
    rows: int
