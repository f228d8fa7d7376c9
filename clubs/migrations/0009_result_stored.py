from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0008_keep_published_results")]

    operations = [migrations.RenameField("event", "settled", "result_stored")]
