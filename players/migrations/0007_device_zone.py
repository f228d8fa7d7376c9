from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0006_ended_links")]

    operations = [
        migrations.AddField(
            "device", "zone", models.CharField(blank=True, db_default="", default="", max_length=64)
        ),
    ]
