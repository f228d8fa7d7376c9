from clubs.models.competitions import (
    REASON_LENGTH,
    Championship,
    Entry,
    Event,
    Season,
    StartingHandicap,
)
from clubs.models.log import LogLine, record
from clubs.models.members import Club, Member

__all__ = [
    "REASON_LENGTH",
    "Championship",
    "Club",
    "Entry",
    "Event",
    "LogLine",
    "Member",
    "Season",
    "StartingHandicap",
    "record",
]
