from datetime import timedelta
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def set_alarms(apps: Any, schema_editor: Any) -> None:
    """For what is still to come of events that are already planned. The past is not announced."""
    now, alarm = django.utils.timezone.now(), apps.get_model("inbox", "Alarm")
    events = apps.get_model("courses", "Competition").objects.filter(kind="event", closes__gt=now)
    alarm.objects.bulk_create(
        alarm(kind=kind, about=pk, at=at)
        for pk, opens, closes in events.values_list("pk", "opens", "closes")
        for kind, at in (
            ("event_open", opens),
            ("event_closing", closes - min(timedelta(days=1), (closes - opens) / 4)),
        )
        if at > now
    )


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0001_initial"),
        ("inbox", "0001_initial"),
        ("players", "0007_device_zone"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Alarm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("about", models.BigIntegerField()),
                ("at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(max_length=30)),
            ],
        ),
        migrations.CreateModel(
            name="Pushed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("message", models.BigIntegerField()),
                ("sent", models.BooleanField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pem", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hour", models.PositiveSmallIntegerField()),
                ("due", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("endpoint", models.CharField(max_length=2000)),
                ("p256dh", models.CharField(max_length=100)),
                ("auth", models.CharField(max_length=30)),
                ("language", models.CharField(max_length=20)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("ready_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("quiet_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("error", models.CharField(default="", max_length=200)),
                ("failed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="message",
            name="one_message_each",
        ),
        migrations.AddField(
            model_name="message",
            name="awaited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="message",
            name="day",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="message",
            name="page",
            field=models.CharField(default="", max_length=200),
        ),
        migrations.AddField(
            model_name="message",
            name="to_play",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="message",
            name="until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                condition=models.Q(("read", False)), fields=["player", "at"], name="messages_unread"
            ),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["to_play", "player"], name="messages_to_play"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(
                fields=("player", "kind", "about", "day"), name="one_message_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="alarm",
            constraint=models.UniqueConstraint(fields=("kind", "about"), name="one_alarm_each"),
        ),
        migrations.AddField(
            model_name="mute",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mutes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="reminder",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reminders",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="subscription",
            name="device",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="subscriptions",
                to="players.device",
            ),
        ),
        migrations.AddField(
            model_name="subscription",
            name="token",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="subscriptions",
                to="players.token",
            ),
        ),
        migrations.AddField(
            model_name="pushed",
            name="subscription",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pushed",
                to="inbox.subscription",
            ),
        ),
        migrations.AddConstraint(
            model_name="mute",
            constraint=models.UniqueConstraint(fields=("player", "source"), name="one_mute_each"),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(fields=("player",), name="one_reminder_each"),
        ),
        migrations.AddConstraint(
            model_name="pushed",
            constraint=models.UniqueConstraint(
                fields=("subscription", "message"), name="one_push_each"
            ),
        ),
        migrations.RunPython(set_alarms, migrations.RunPython.noop),
    ]
