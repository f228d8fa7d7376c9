"""Who organises a club. Someone always does, while anyone can get in."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing
from clubs.models import Club, Member
from common.errors import Conflict, Forbidden
from common.prepared import Prepared
from common.text import isolate

PROMOTED = log.Action("promoted", gettext_lazy("%(actor)s made %(member)s an organiser"))
DEMOTED = log.Action("demoted", gettext_lazy("%(actor)s stood %(member)s down as an organiser"))
INVITED = log.Action("invited", gettext_lazy("%(actor)s invited %(member)s to be an organiser"))
UNINVITED = log.Action("uninvited", gettext_lazy("%(actor)s withdrew the invitation to %(member)s"))
ACCEPTED = log.Action("accepted", gettext_lazy("%(actor)s became an organiser, by invitation"))
REFUSED = log.Action("refused", gettext_lazy("%(actor)s chose not to be an organiser"))
HANDED_OVER = log.Action(
    "handed_over", gettext_lazy("%(actor)s handed the club over to %(member)s")
)
SUCCEEDED = log.Action(
    "succeeded", gettext_lazy("%(actor)s left the running of the club to %(member)s")
)
TOOK_OVER = log.Action(
    "took_over", gettext_lazy("%(actor)s took over a club that had no organiser")
)


def set_organiser(actor: Member, member: Member, organiser: bool) -> None:
    with changing(actor.club, member):
        if organiser:
            _require_account(member)
        if member.organiser != organiser:
            _appoint(member, organiser)
            require_an_organiser(actor.club)
            (PROMOTED if organiser else DEMOTED).record(actor, member=member)


def hand_over(organiser: Member, successor: Member) -> None:
    """The organiser carries on as an ordinary member."""
    with changing(organiser.club, organiser, successor):
        if successor == organiser or not organiser.organiser:
            raise Conflict("same_member", _("Choose another member to hand the club over to."))
        _require_account(successor)
        _appoint(successor, True)
        _appoint(organiser, False)
        require_an_organiser(organiser.club)
        HANDED_OVER.record(organiser, member=successor)


def invite(organiser: Member, guest: Member, invited: bool) -> None:
    """A guest is asked to make an account first, so that a lost phone cannot lose the club."""
    with changing(organiser.club, guest):
        if invited and not (guest.active and guest.has_device):
            message = _("%(name)s has to join the club first.")
            raise Conflict("not_a_member", message % {"name": isolate(guest.shown_name)})
        if guest.organiser_invited != invited and not guest.organiser:
            guest.organiser_invited = invited
            guest.save(update_fields=["organiser_invited"])
            (INVITED if invited else UNINVITED).record(organiser, member=guest)


def answer_invitation(member: Member, accept: bool) -> None:
    with changing(member.club, member):
        if not member.organiser_invited:
            raise Forbidden("not_invited", _("That invitation is no longer open."))
        if accept:
            _require_account(member)
        _appoint(member, accept)
        (ACCEPTED if accept else REFUSED).record(member)


def require_an_organiser(club: Club) -> None:
    if not club.members.organisers().exists():
        message = _("A club needs an organiser. Make someone else one first.")
        raise Conflict("last_organiser", message)


@Prepared
def _organisers(club_id: int) -> QuerySet[Member, int]:
    return Member.objects.organisers().filter(club=club_id).values_list("pk", flat=True)


def find_a_successor(club: Club, leaver: Member | None = None) -> None:
    """If it has no organiser. Failing an account, a guest is better than nobody."""
    if _organisers(club.pk):
        return
    playing = (
        club.members.active()
        .with_a_device()
        .filter(player__is_active=True)
        .select_related("player")
    )
    successor = min(
        playing, key=lambda m: (not m.has_account, not m.organiser_invited, m.joined), default=None
    )
    if successor is None:
        # Only a personal link can now get in, and whoever uses one takes over.
        club.invite = None
        club.save(update_fields=["invite"])
        club.members.pending().update(status=Member.Status.DECLINED)
        return
    _appoint(successor, True)
    if leaver:
        SUCCEEDED.record(leaver, member=successor)
    else:
        TOOK_OVER.record(successor)


def _appoint(member: Member, organiser: bool) -> None:
    member.organiser, member.organiser_invited = organiser, False
    member.save(update_fields=["organiser", "organiser_invited"])


def _require_account(member: Member) -> None:
    if not (member.active and member.has_account):
        message = _("%(name)s needs an account to be an organiser.")
        raise Conflict("account_needed", message % {"name": isolate(member.shown_name)})
