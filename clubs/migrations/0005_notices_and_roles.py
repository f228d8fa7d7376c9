import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_log_without_detail"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="description",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="member",
            name="organiser_invited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="shut_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="member",
            name="status",
            field=models.CharField(
                choices=[
                    ("pending", "Pending"),
                    ("active", "Active"),
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("declined", "Declined"),
                    ("merged", "Merged"),
                ],
                default="active",
                max_length=8,
            ),
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("posted", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.member",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="clubs.club",
                    ),
                ),
            ],
        ),
    ]
