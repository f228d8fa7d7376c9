"""The former home of these names, until their callers have moved."""

from clubs.members.cards import cards_of
from clubs.members.names import rename
from clubs.members.removal import remove
from clubs.members.roles import set_organiser

__all__ = ["cards_of", "remove", "rename", "set_organiser"]
