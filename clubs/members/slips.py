"""A slip: the personal link of a member who has no device yet. A used one leads to “I am …”."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing
from clubs.members import joining
from clubs.models import Club, Member
from clubs.models.members import Members
from common.codes import new_secret
from common.errors import Conflict
from common.prepared import Prepared
from common.text import isolate

ISSUED = log.Action(
    "link_issued", gettext_lazy("%(actor)s issued a new personal link for %(member)s")
)


def unused(club: Club) -> Members:
    present = club.active_members.exclude(link=None)
    return present.exclude(pk__in=club.members.with_a_device())


def newest(club: Club) -> Members:
    """The unused links of those whom the latest roster added."""
    rosters = club.log.filter(action=joining.ROSTER_ADDED.code).order_by("-id")
    before = rosters.values_list("at", flat=True)[1:2]
    return unused(club).filter(joined__gt=before[0]) if before else unused(club)


def reissue(organiser: Member, member: Member) -> None:
    with changing(organiser.club, member):
        name = {"name": isolate(member.shown_name)}
        if not member.active:
            raise Conflict("not_a_member", _("%(name)s is not a member now.") % name)
        if member.has_device:
            raise Conflict("has_device", _("%(name)s is in already. Use Lost phone.") % name)
        member.link = new_secret()
        member.save(update_fields=["link"])
        ISSUED.record(organiser, member=member)


def holder_of(link: str) -> Member | None:
    return _holder.first(link)


@Prepared
def _holder(link: str) -> Members:
    return Member.objects.select_related("club", "player").active().filter(link=link)
