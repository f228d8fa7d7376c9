"""The club's log: stored as codes and parameters, and worded when it is read.

Each rule declares its own actions beside it, and records them as it runs:

    RENAMED = log.Action("renamed", gettext_lazy("%(actor)s renamed %(before)s to %(member)s"))
    RENAMED.record(organiser, member=member, before="Al")
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from clubs.models import Club, Event, LogLine, Member
from common.people import badge

_MEMBER = "{}<strong><bdi>{}</bdi></strong>"
_ACTIONS: dict[str, "Action"] = {}


class Action:
    def __init__(self, code: str, sentence: StrOrPromise, **shown: Callable[[Any], Any]) -> None:
        """`shown` gives, for a parameter that is itself a code, the function that words it."""
        if code in _ACTIONS:
            raise ValueError(f"The log already has an action called {code}.")
        self.code, self.sentence, self.shown = code, sentence, shown
        _ACTIONS[code] = self

    def record(
        self,
        actor: Member,
        *,
        member: Member | None = None,
        into: Member | None = None,
        event: Event | None = None,
        **parameters: str | int,
    ) -> None:
        LogLine.objects.create(
            club_id=actor.club_id,
            actor=actor,
            action=self.code,
            member=member,
            into=into,
            event=event,
            event_name=event.name if event else "",
            parameters=parameters,
        )


def lines(club: Club) -> QuerySet[LogLine]:
    """Newest first, with all that `word` reads."""
    return club.log.select_related("actor", "member", "into", "event__competition").order_by("-id")


def word(line: LogLine) -> SafeString:
    """The line as a sentence of HTML."""
    action = _ACTIONS.get(line.action)
    if action is None:
        about = (line.actor, line.action, line.member, line.event, *line.parameters.values())
        return format_html("{}", " ".join(str(part) for part in about if part))
    values: dict[str, Any] = defaultdict(lambda: format_html("<i>{}</i>", _("(deleted)")))
    for name, value in line.parameters.items():
        shown = action.shown[name](value) if name in action.shown else value
        # A number stays one, since it may choose the sentence's plural.
        values[name] = shown if isinstance(shown, int) else format_html("<bdi>{}</bdi>", shown)
    for name in ("actor", "member", "into"):
        if member := getattr(line, name):
            values[name] = format_html(_MEMBER, badge(member.entrant), member.shown_name)
    if event := line.event:
        link = '<a href="{}"><bdi>{}</bdi></a>'
        values["event"] = format_html(link, event.get_absolute_url(), event.name)
    elif line.event_name:
        values["event"] = format_html("<bdi>{}</bdi>", line.event_name)
    return mark_safe(action.sentence % values)
