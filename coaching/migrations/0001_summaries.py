"""Takes over the tables that history.0002 renamed."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("history", "0002_summaries_to_coaching")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Summary",
                    fields=[
                        (
                            "card",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="+",
                                serialize=False,
                                to="courses.scorecard",
                            ),
                        ),
                        ("version", models.PositiveSmallIntegerField()),
                        ("hole_scores", models.CharField(max_length=40)),
                        ("saw_stock", models.BooleanField()),
                        ("lost", models.FloatField()),
                        ("luck", models.FloatField()),
                        ("variance", models.FloatField()),
                        ("lost_to", models.JSONField()),
                    ],
                    options={
                        "verbose_name_plural": "summaries",
                    },
                ),
                migrations.CreateModel(
                    name="Blunder",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("hole", models.PositiveSmallIntegerField()),
                        ("at", models.PositiveSmallIntegerField()),
                        ("loss", models.FloatField()),
                        ("tries", models.PositiveIntegerField(default=0)),
                        ("last_tried", models.DateTimeField(null=True)),
                        ("solved", models.BooleanField(default=False)),
                        (
                            "card",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="courses.scorecard",
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("card", "hole", "at"), name="one_blunder_a_move"
                            )
                        ],
                    },
                ),
            ]
        )
    ]
