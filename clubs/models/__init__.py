from clubs.models.boards import StoredBoard
from clubs.models.events import Entry, Event, Events, Team
from clubs.models.handicaps import StartingHandicap
from clubs.models.knockouts import Match, Seed
from clubs.models.log import LogLine
from clubs.models.members import Club, Member
from clubs.models.runs import Championship, DivisionPlace, Knockout, Placing, Season
from clubs.models.tablets import Tablet, TabletPass

# Whatever has a name, boards and a result of its own.
Contest = Event | Season | Championship | Knockout

__all__ = [
    "Championship",
    "Club",
    "Contest",
    "DivisionPlace",
    "Entry",
    "Event",
    "Events",
    "Knockout",
    "LogLine",
    "Match",
    "Member",
    "Placing",
    "Season",
    "Seed",
    "StartingHandicap",
    "StoredBoard",
    "Tablet",
    "TabletPass",
    "Team",
]
