"""Groups and clubs each kept their own lost-phone links. Those still unused go on working."""

from hashlib import sha256
from typing import Any

from django.db import migrations


def gather(apps: Any, schema_editor: Any) -> None:
    Link = apps.get_model("identity", "LostPhoneLink")
    in_groups = apps.get_model("friends", "GroupMember").objects.exclude(link_digest=None)
    for member in in_groups.filter(status="present").exclude(link_expires=None):
        Link.objects.create(
            group_member=member, digest=member.link_digest, expires=member.link_expires
        )
    in_clubs = apps.get_model("clubs", "Member").objects.exclude(link=None)
    with_a_device = in_clubs.filter(player__isnull=False, shut_out=False)
    # An account's had stopped working.
    for member in with_a_device.filter(player__username=None, status="active"):
        Link.objects.create(member=member, digest=sha256(member.link.encode()).hexdigest())
    with_a_device.update(link=None)


class Migration(migrations.Migration):
    dependencies = [("identity", "0002_requests_and_links")]

    operations = [migrations.RunPython(gather, migrations.RunPython.noop)]
