"""What happens in a player's clubs when the player is merged into another, or deleted."""

from clubs import members
from clubs.closing import changing
from clubs.models import Member, record
from courses.cards import NAMELESS
from players.models import Player


def move_memberships(guest: Player, player: Player) -> None:
    for theirs in guest.memberships.select_related("club").order_by("club"):
        with changing(theirs.club):
            ours = theirs.club.members.filter(player=player).first()
            if ours is None:
                theirs.player, theirs.link = player, None
                theirs.save()
                continue
            if theirs.active and not ours.active:
                # The place that is in use carries on, under the player who stays.
                ours.player, theirs.player, theirs.link = None, player, None
                ours.save()
                theirs.save()
                ours, theirs = theirs, ours
            record(ours, "merged a second record of their own", detail=f"was {theirs.name}")
            members.absorb(ours, theirs)


def forget(player: Player) -> None:
    """Results keep their places, under no name."""
    for member in player.memberships.select_related("club").order_by("club"):
        with changing(member.club):
            was_organiser = member.organiser
            members.end_membership(member, Member.Status.LEFT)
            member.player, member.name, member.name_key = None, NAMELESS, ""
            member.save()
            member.entries.filter(card=None).update(name=NAMELESS)
            members.cards_of(member.entries.all()).update(name=NAMELESS, name_key="")
            member.entries.exclude(disqualified_for="").update(disqualified_for="Reason deleted")
            member.starting_handicaps.all().delete()
            member.mentions.update(detail="")
            member.deeds.filter(member=None, event=None).update(detail="")
            record(member, "left")
            if was_organiser:
                _find_successor(member)


def _find_successor(leaver: Member) -> None:
    remaining = leaver.club.active_members
    successor = remaining.filter(player__username__isnull=False).order_by("joined").first()
    if successor and not remaining.filter(organiser=True).exists():
        successor.organiser = True
        successor.save(update_fields=["organiser"])
        record(leaver, "left the running of the club to", successor)
