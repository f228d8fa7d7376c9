from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_log_codes")]

    operations = [migrations.RemoveField("logline", "detail")]
