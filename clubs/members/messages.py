"""What a club tells one person about a membership."""

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.models import Club, Member
from clubs.models.members import Members
from common.text import isolate
from inbox import choices, shut_out
from inbox.kinds import REQUEST, Kind
from inbox.models import Message
from players.models import Player

PLACE_MOVED = Kind[Member](
    "club_place_moved",
    lambda reader: Member.objects.active().exclude(player=reader).select_related("club"),
    lambda member, message: shut_out.words(message, member.club.name),
    shut_out.BANNER,
)


def clubs_of(reader: Player) -> QuerySet[Club]:
    return Club.objects.filter(pk__in=reader.memberships.active().with_a_device().values("club"))


choices.can_be_muted(clubs_of)


def _applicants(reader: Player) -> Members:
    organised = Member.objects.organisers().filter(player=reader).values("club")
    return Member.objects.waiting().filter(club__in=organised).select_related("club", "player")


def who_is_asking(member: Member) -> str:
    if member.asks_as and member.asks_as != member.name:
        text = _("%(name)s was in %(club)s before, and asks to come back as %(new)s.")
    elif member.asks_as:
        text = _("%(name)s was in %(club)s before, and asks to come back.")
    elif member.claims_id and member.player and member.player.name != member.name:
        text = _("%(player)s says they are %(name)s, from the list of %(club)s.")
    elif member.claims_id:
        text = _("Someone says they are %(name)s, from the list of %(club)s.")
    else:
        text = _("%(name)s asks to join %(club)s.")
    names = {"name": member.name, "new": member.asks_as, "club": member.club.name}
    names["player"] = member.player.name if member.player else ""
    return text % {part: isolate(name) for part, name in names.items()}


def applicants(club: Club) -> list[tuple[Member, str]]:
    """The first to ask first, each with a sentence that says who they are."""
    waiting = club.members.waiting().select_related("player").order_by("joined", "id")
    return [(member, who_is_asking(member)) for member in waiting]


def _application(member: Member, message: Message) -> tuple[str, str]:
    return who_is_asking(member), reverse("members", args=[member.club.code])


APPLICANT = Kind[Member](
    "applicant",
    _applicants,
    _application,
    "clubs/_applicant.html",
    REQUEST,
    person=lambda member, message: member.entrant,
)
