"""Every closed competition falls due once more, so that whatever it has not stored is stored."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("courses", "0004_together_and_rematches")]

    operations = [
        migrations.RemoveField("competition", "settled"),
        migrations.AddField("competition", "close_done", models.BooleanField(default=False)),
        migrations.AddIndex(
            "competition",
            models.Index(fields=["closes"], condition=models.Q(close_done=False), name="due"),
        ),
    ]
