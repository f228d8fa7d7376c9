"""A daily course's name is worded when shown, and a player has one number through rematches."""

from collections import Counter
from datetime import date
from typing import Any

from django.db import migrations


def empty_daily_names(apps: Any, schema_editor: Any) -> None:
    for daily in apps.get_model("courses", "Competition").objects.filter(kind="daily"):
        day = date.fromisoformat(daily.code.removeprefix("daily-"))
        if daily.name == f"Daily course, {day.day} {day:%B %Y}":
            daily.name = ""
            daily.save(update_fields=["name"])


def number_namesakes(apps: Any, schema_editor: Any) -> None:
    cards = apps.get_model("courses", "Scorecard").objects
    named = cards.filter(ranked=True, competition__first_course__gt=0).exclude(name="")
    fields = "pk", "namesake", "entrant", "competition__first_course", "name_key"
    taken: Counter[tuple[int, str]] = Counter()
    numbers: dict[tuple[int, int, str], int] = {}
    for pk, had, who, run, key in named.order_by("competition_id", "namesake").values_list(*fields):
        if (who, run, key) not in numbers:
            numbers[who, run, key] = taken[run, key] = max(had, taken[run, key] + 1)
        if had != numbers[who, run, key]:
            cards.filter(pk=pk).update(namesake=numbers[who, run, key])


class Migration(migrations.Migration):
    dependencies = [("courses", "0006_made_on")]

    operations = [
        migrations.RenameField("competition", "series", "first_course"),
        migrations.RunPython(empty_daily_names, migrations.RunPython.noop),
        migrations.RunPython(number_namesakes, migrations.RunPython.noop),
    ]
