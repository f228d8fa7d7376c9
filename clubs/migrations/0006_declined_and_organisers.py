"""Version 0.1 stored a declined applicant as removed, and could leave a club with no organiser."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_declined(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    lines = apps.get_model("clubs", "LogLine").objects.using(alias)
    endings = lines.filter(action__in=["removed", "declined"]).order_by("id")
    last = dict(endings.values_list("member", "action"))
    members = apps.get_model("clubs", "Member").objects.using(alias)
    for member, action in last.items():
        if action == "declined":
            members.filter(pk=member, status="removed").update(status="declined")


def appoint_organisers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    active = apps.get_model("clubs", "Member").objects.using(alias).filter(status="active")
    clubs = apps.get_model("clubs", "Club").objects.using(alias)
    for club in clubs.exclude(pk__in=active.filter(organiser=True).values("club")):
        playing = active.filter(club=club, player__isnull=False).order_by("joined")
        successor = playing.filter(player__username__isnull=False).first() or playing.first()
        if successor:
            active.filter(pk=successor.pk).update(organiser=True)
            club.log.create(actor=successor, action="took_over")
        else:
            clubs.filter(pk=club.pk).update(invite=None)
            club.members.filter(status="pending").update(status="declined")


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_notices_and_roles")]

    operations = [migrations.RunPython(mark_declined), migrations.RunPython(appoint_organisers)]
