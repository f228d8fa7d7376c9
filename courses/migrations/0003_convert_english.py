"""Cards held English: their notes, and "Former player" for the name of a deleted account."""

from django.apps.registry import Apps
from django.db import migrations

CODES = {
    "A second attempt": "second_attempt",
    "The event was cancelled": "cancelled",
    "No longer a member": "not_a_member",
}


def to_codes(apps: Apps, schema_editor: object) -> None:
    cards = apps.get_model("courses", "Scorecard").objects
    for english, code in CODES.items():
        cards.filter(note=english).update(note=code)
    cards.filter(note__startswith="Time ran out on hole ").update(note="time_ran_out")
    # Someone who chose this name has a key for it.
    cards.filter(name="Former player", name_key="").update(name="")


class Migration(migrations.Migration):
    dependencies = [("courses", "0002_notes_as_codes")]
    operations = [migrations.RunPython(to_codes)]
