"""Spells go. Each day that they covered is left for the first settling to store.

That finds the present members' cards by itself, so only ended spells are written down here.
"""

from collections import defaultdict
from datetime import date
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def hold_cards(apps: Any, schema_editor: Any) -> None:
    Spell, Member = apps.get_model("friends", "Spell"), apps.get_model("friends", "GroupMember")
    Day, Entry = apps.get_model("friends", "GroupDay"), apps.get_model("friends", "DayEntry")
    spells = list(Spell.objects.select_related("member").order_by("first_day"))
    for spell in spells:
        Member.objects.filter(pk=spell.member_id).update(
            since=spell.first_day, former_player=spell.entrant
        )
    for daily in apps.get_model("courses", "Competition").objects.filter(kind="daily"):
        on = date.fromisoformat(daily.code.removeprefix("daily-"))
        cards = dict(daily.cards.filter(ranked=True, hidden=False).values_list("entrant", "pk"))
        groups = defaultdict(list)
        for spell in spells:
            if spell.first_day <= on <= (spell.last_day or on):
                groups[spell.member.group_id].append(spell)
        terms = {"daily": daily, "date": on, "by_countback": daily.closes <= timezone.now()}
        days = Day.objects.bulk_create(
            Day(group_id=group, **terms)
            for group, own in groups.items()
            if any(spell.last_day or spell.entrant in cards for spell in own)
        )
        Entry.objects.bulk_create(
            Entry(day=day, member=spell.member, card_id=cards.get(spell.entrant))
            for day in days
            for spell in groups[day.group_id]
            if spell.last_day
        )
    # PostgreSQL alters no table that has checks waiting.
    schema_editor.connection.check_constraints()


def key(to: str, on_delete: Any = models.CASCADE, **options: Any) -> Any:
    return models.ForeignKey(to, on_delete, **options)


def identifier() -> Any:
    return models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False)


class Migration(migrations.Migration):
    dependencies = [("friends", "0002_groups"), ("courses", "0005_close_done")]

    operations = [
        migrations.AddField(
            "groupmember", "since", models.DateField(default=date.min), preserve_default=False
        ),
        migrations.AddField("groupmember", "former_player", models.BigIntegerField(null=True)),
        migrations.AddField("groupmember", "merged_on", models.DateField(null=True)),
        migrations.AddField(
            "groupmember", "merged_into", key("friends.groupmember", null=True, related_name="+")
        ),
        migrations.CreateModel(
            "GroupDay",
            [
                ("id", identifier()),
                ("group", key("friends.group", related_name="days", db_index=False)),
                ("daily", key("courses.competition", related_name="group_days")),
                ("date", models.DateField()),
                ("stored", models.BooleanField(default=False)),
                ("by_countback", models.BooleanField(default=False)),
            ],
            {"constraints": [models.UniqueConstraint(fields=["group", "date"], name="one_day")]},
        ),
        migrations.CreateModel(
            "DayEntry",
            [
                ("id", identifier()),
                ("day", key("friends.groupday", related_name="entries")),
                ("member", key("friends.groupmember", related_name="entries")),
                ("card", key("courses.scorecard", models.SET_NULL, null=True, related_name="+")),
                ("status", models.CharField(max_length=7, blank=True)),
                ("hole_scores", models.CharField(max_length=40, blank=True)),
                ("position", models.PositiveSmallIntegerField(null=True)),
                ("tied", models.BooleanField(default=False)),
                ("countback", models.CharField(max_length=20, blank=True)),
                ("points", models.FloatField(default=0)),
            ],
        ),
        migrations.RunPython(hold_cards),
        migrations.DeleteModel("Spell"),
    ]
