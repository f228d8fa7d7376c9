"""A notice, in each member's inbox for as long as it is up."""

from django.utils.translation import gettext as _

from clubs.members.messages import clubs_of
from clubs.models.members import Notice
from common.text import isolate
from inbox.kinds import Kind
from inbox.models import Message


def _words(notice: Notice, message: Message) -> tuple[str, str]:
    parts = {"club": isolate(notice.club.name), "notice": isolate(notice.text)}
    return _("%(club)s: %(notice)s") % parts, message.page


NOTICE = Kind[Notice](
    "notice",
    lambda reader: Notice.objects.filter(club__in=clubs_of(reader)).select_related("club"),
    _words,
    on_today=True,
)


def tell(notice: Notice) -> None:
    club = notice.club
    members = club.members.active().with_a_device().values_list("player", flat=True)
    NOTICE.send(members, notice, source=club, page=club.get_absolute_url())
