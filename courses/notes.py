"""A card's note is stored as a code, and worded when it is shown."""

from django.utils.translation import gettext as _

from courses.models import Note


def words(code: str, holes_finished: int) -> str:
    if code == Note.TIME_RAN_OUT:
        return _("Time ran out on hole %(hole)s") % {"hole": holes_finished + 1}
    return str(Note(code).label) if code in Note.values else code
