from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("players", "0004_devices"), ("identity", "0001_sessions_to_devices")]

    operations = [migrations.RemoveField(model_name="player", name="login_stamp")]
