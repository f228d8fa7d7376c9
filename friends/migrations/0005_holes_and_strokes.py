"""Groups keep nine level holes. Each is left due, so the first settling works out its open day."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.utils import timezone


def carry_on(apps: Any, schema_editor: Any) -> None:
    dailies = apps.get_model("courses", "Competition").objects.filter(kind="daily").order_by("code")
    if unstored := dailies.filter(close_done=False).first():
        first = day_of(unstored)
    elif latest := dailies.last():
        first = day_of(latest) + timedelta(days=1)
    else:
        first = timezone.now().date() - timedelta(days=1)
    apps.get_model("friends", "Group").objects.update(open_from=first, offer_short=True)
    rating = Subquery(dailies.filter(pk=OuterRef("daily")).values("course__rating"))
    apps.get_model("friends", "GroupDay").objects.update(rating=rating)


def day_of(daily: Any) -> date:
    return date.fromisoformat(daily.code.removeprefix("daily-"))


class Migration(migrations.Migration):
    dependencies = [("friends", "0004_one_lost_phone_flow"), ("courses", "0009_own_day")]

    operations = [
        migrations.AddField("group", "holes", models.PositiveSmallIntegerField(default=9)),
        migrations.AddField("group", "strokes", models.BooleanField(default=False)),
        migrations.AddField("group", "offer_short", models.BooleanField(default=False)),
        migrations.AddField(
            "group", "open_from", models.DateField(default=date.min), preserve_default=False
        ),
        migrations.AddField(
            "group",
            "closes",
            models.DateTimeField(db_index=True, default=datetime(2000, 1, 1, tzinfo=UTC)),
            preserve_default=False,
        ),
        migrations.AddField("groupday", "holes", models.PositiveSmallIntegerField(default=9)),
        migrations.AddField("groupday", "with_strokes", models.BooleanField(default=False)),
        migrations.AddField("groupday", "strokes_given", models.JSONField(null=True)),
        migrations.AddField("groupday", "all_finished", models.BooleanField(default=False)),
        migrations.AddField("groupday", "closes", models.DateTimeField(null=True)),
        migrations.AddField("groupday", "rating", models.FloatField(default=0)),
        migrations.AddField("dayentry", "strokes", models.PositiveSmallIntegerField(default=0)),
        migrations.RunPython(carry_on),
    ]
