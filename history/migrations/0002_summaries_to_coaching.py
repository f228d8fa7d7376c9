from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("history", "0001_summaries")]

    operations = [
        migrations.AlterModelTable("Summary", "coaching_summary"),
        migrations.AlterModelTable("Blunder", "coaching_blunder"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Summary"), migrations.DeleteModel("Blunder")]
        ),
    ]
