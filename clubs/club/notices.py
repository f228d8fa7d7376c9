"""What a club says to its members, as plain text."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.club import messages
from clubs.locking import changing
from clubs.models import Member
from clubs.models.members import NOTICE_LENGTH
from common.errors import Conflict, Refusal
from common.text import tidy
from players import repeats

MAX_NOTICES = 20

POSTED = log.Action("notice_posted", gettext_lazy("%(actor)s put up a notice"))
TAKEN_DOWN = log.Action("notice_taken_down", gettext_lazy("%(actor)s took down a notice"))


def post(organiser: Member, text: str) -> None:
    text = paragraphs(text, NOTICE_LENGTH, "text")
    if not text:
        raise Refusal("required", _("Please write the notice."), field="text")
    with changing(organiser.club):
        if organiser.club.notices.count() >= MAX_NOTICES:
            message = _("A club can have at most %(most)s notices. Take one down first.")
            raise Conflict("too_many_notices", message % {"most": MAX_NOTICES})
        messages.tell(organiser.club.notices.create(author=organiser, text=text))
        POSTED.record(organiser)
        repeats.made(organiser.club)


def take_down(organiser: Member, notice_id: int) -> None:
    with changing(organiser.club):
        messages.NOTICE.withdraw(*organiser.club.notices.filter(pk=notice_id))
        deleted, _kinds = organiser.club.notices.filter(pk=notice_id).delete()
        if deleted:
            TAKEN_DOWN.record(organiser)


def paragraphs(text: str, limit: int, field: str) -> str:
    """Tidy lines, with at most one empty one between them."""
    lines = "\n".join(map(tidy, text[: limit * 4].splitlines()))
    tidied = "\n\n".join(filter(None, (part.strip() for part in lines.split("\n\n"))))
    if len(tidied) > limit or len(text) > limit * 4:
        message = _("This text can have at most %(most)s characters.") % {"most": limit}
        raise Refusal("too_long", message, field=field)
    return tidied
