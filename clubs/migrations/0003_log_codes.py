"""Turn the English lines of version 0.1's log into codes, and its deleted names into blanks."""

import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# For each action as it was stored: its code, and the pattern of its detail.
RELEASED = {
    "founded the club": ("founded", ""),
    "switched the approval of new members on": ("approval_on", ""),
    "switched the approval of new members off": ("approval_off", ""),
    "made a new join link": ("invite_renewed", ""),
    "switched the join link off": ("invite_off", ""),
    "asked to join": ("applied", ""),
    "joined": ("joined", ""),
    "approved the joining of": ("approved", ""),
    "declined": ("declined", ""),
    "issued a new personal link for": ("link_issued", ""),
    "joined with a personal link": ("link_used", ""),
    "moved to a new device": ("device_changed", ""),
    "signed in, and brought their membership along": ("signed_in", ""),
    "renamed": ("member_renamed", "was (?P<before>.+)"),
    "made an organiser of": ("promoted", ""),
    "stood down organiser": ("demoted", ""),
    "left the running of the club to": ("succeeded", ""),
    "left": ("left", ""),
    "removed": ("removed", ""),
    "merged": ("merged", ""),
    "extended": ("extended", ""),
    "changed": ("changed", ""),
    "cancelled": ("cancelled", ""),
    "restored": ("restored", ""),
    "let in latecomer": ("admitted", ""),
    "brought to light a second attempt by": ("second_attempt", ""),
    "disqualified": ("disqualified", "(?P<reason>.+)"),
    "reinstated": ("reinstated", "(?P<reason>.+)"),
    "changed the points of a season": ("season_points", "(?P<season>.+)"),
    "set the starting handicap of": ("handicap_set", r"(?P<value>\S+) under (?P<rules>\w+) rules"),
    "cleared the starting handicap of": ("handicap_cleared", r"(?P<rules>\w+) rules"),
}


def coded(action: str, detail: str) -> tuple[str, dict[str, str | int]]:
    if roster := re.fullmatch(r"added (\d+) from a roster", action):
        return "roster_added", {"count": int(roster[1])}
    code, pattern = RELEASED[action]
    # The detail is blank where an account has been deleted.
    found = re.fullmatch(pattern, detail, re.DOTALL)
    return code, found.groupdict() if found else {}


def to_codes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    log = apps.get_model("clubs", "LogLine").objects.using(schema_editor.connection.alias)
    # Any, since the type checker knows only the latest fields.
    lines: list[Any] = list(log.select_related("event__competition"))
    for line in lines:
        line.action, line.parameters = coded(line.action, line.detail)
        line.event_name = line.event.competition.name if line.event else ""
    log.bulk_update(lines, ["action", "parameters", "event_name"], batch_size=200)


def blank_deleted_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    members = apps.get_model("clubs", "Member").objects.using(schema_editor.connection.alias)
    members.filter(name_key="", player=None).update(name="")


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_log_parameters")]

    operations = [migrations.RunPython(to_codes), migrations.RunPython(blank_deleted_names)]
