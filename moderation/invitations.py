"""The links that let a stranger into a private server, and ending them."""

from collections.abc import Callable
from contextlib import suppress

from django.utils.translation import gettext as _

from clubs.members import joining
from clubs.models import Club, Member
from clubs.night import codes
from common.codes import digest, new_secret
from common.errors import NotFound, Refusal
from courses import competitions
from courses.models import Competition
from friends.groups import membership
from friends.groups.models import Group
from identity.models import LostPhoneLink
from players.models import Device, OperatorAction, Player


def is_invitation(link: str) -> bool:
    """For the link to a shared course, a group or a club, or the code at its end."""
    finders: list[Callable[[str], object]] = [course, membership.invited_to, joining.invited_to]
    for find in finders:
        with suppress(NotFound):
            return bool(find(_code_in(link)))
    return False


def course(code: str) -> Competition:
    """Not a daily course, whose address anyone could guess."""
    found = competitions.find(code)
    if (
        not found.policy.among_friends
        or (found.creator and not found.creator.is_active)
        or OperatorAction.objects.filter(course=found.code).exists()
    ):
        raise NotFound(_("There is no course at this address. Check that the link is whole."))
    return found


def end(operator: Player, link: str) -> None:
    """A course keeps its address for those who are in. Any other link is replaced."""
    code, ended = (
        _code_in(link),
        OperatorAction(kind=OperatorAction.Kind.END_LINK, operator=operator),
    )
    if on_screen := codes.opens(code):
        # A big screen's code follows from its club's link.
        code = on_screen.club.invite or code
    if not (
        Group.objects.filter(invite=code).update(invite=new_secret())
        or Club.objects.filter(invite=code).update(invite=new_secret())
        or Member.objects.filter(link=code).update(link=new_secret())
        or LostPhoneLink.objects.filter(digest=digest(code)).delete()[0]
    ):
        found = Competition.objects.filter(code=code).first()
        if not (found and found.policy.among_friends):
            raise Refusal("not_an_invitation", _("That link lets nobody in."))
        ended.course = code
    ended.save()


def end_those_of(player: Player) -> None:
    """Of the groups and clubs that they run. Their courses' links stop while they are suspended."""
    for group in Group.objects.filter(members__player=player, members__maker=True):
        Group.objects.filter(pk=group.pk).update(invite=new_secret())
        LostPhoneLink.objects.filter(group_member__group=group).delete()
    for club in Club.objects.filter(members__player=player, members__organiser=True):
        Club.objects.filter(pk=club.pk).exclude(invite=None).update(invite=new_secret())
        # They could read every slip.
        slips = [Member(pk=each.pk, link=new_secret()) for each in club.members.exclude(link=None)]
        Member.objects.bulk_update(slips, ["link"])
        # And they could have made a tablet of their own.
        Device.objects.filter(pk__in=club.tablets.values("device")).delete()
        club.tablets.all().delete()


def _code_in(link: str) -> str:
    code = link.strip().partition("?")[0].rstrip("/").rpartition("/")[2]
    return code.lower() if code.isprintable() else ""
