"""A deleted name where it was written as text, with no link to its player."""

import re

from django.contrib.admin.models import LogEntry
from django.db.models import Q

from common.text import name_key
from players.models import HiddenName, Player, Report


def erase(names: set[str]) -> None:
    LogEntry.objects.filter(object_repr__in=names).delete()
    for name in sorted(names, key=len, reverse=True):
        if _in_use(name):
            continue
        words = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        for report in Report.objects.all():
            if name_key(report.name) == name_key(name):
                report.delete()
            elif words.search(f"{report.name}\n{report.reason}"):
                report.name, report.reason = (
                    words.sub("…", t) for t in (report.name, report.reason)
                )
                report.save()


def _in_use(name: str) -> bool:
    """Or anyone could clear the reports about them by deleting a namesake."""
    hidden = Q(pk__in=HiddenName.objects.filter(name=name).values("player"))
    named = Q(name__iexact=name) | Q(memberships__name_key=name_key(name))
    return Player.objects.filter(named | hidden).exists()
