from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField(
            "logline", "event_name", models.CharField(blank=True, default="", max_length=60)
        ),
        migrations.AddField("logline", "parameters", models.JSONField(default=dict)),
    ]
