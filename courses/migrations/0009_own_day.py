"""A daily course that is still open stays so until its date has ended everywhere."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def widen_open_windows(apps: Any, schema_editor: Any) -> None:
    competitions = apps.get_model("courses", "Competition").objects
    for daily in competitions.filter(kind="daily", closes__gt=timezone.now()):
        midnight = datetime.fromisoformat(daily.code.removeprefix("daily-")).replace(tzinfo=UTC)
        daily.opens, daily.closes = midnight - timedelta(hours=14), midnight + timedelta(hours=36)
        daily.save()


class Migration(migrations.Migration):
    dependencies = [("courses", "0008_three_holes_and_rivals")]

    operations = [
        migrations.AddField(
            "course",
            "clearable",
            models.BooleanField(default=False, db_default=False, editable=False),
        ),
        migrations.AlterField(
            "scorecard",
            "note",
            models.CharField(
                blank=True,
                max_length=100,
                choices=[
                    ("second_attempt", "A second attempt"),
                    ("cancelled", "The event was cancelled"),
                    ("not_a_member", "No longer a member"),
                    ("time_ran_out", "Time ran out"),
                    ("short_round", "Three holes"),
                ],
            ),
        ),
        migrations.RunPython(widen_open_windows),
    ]
