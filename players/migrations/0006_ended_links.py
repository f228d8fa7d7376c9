from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_without_login_stamp"),
    ]

    operations = [
        migrations.AddField(
            model_name="operatoraction",
            name="course",
            field=models.CharField(blank=True, db_default="", max_length=40),
        ),
        migrations.AlterField(
            model_name="operatoraction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("hide", "Hide"),
                    ("show", "Show"),
                    ("suspend", "Suspend"),
                    ("reinstate", "Reinstate"),
                    ("dismiss", "Dismiss"),
                    ("end_link", "End Link"),
                ],
                max_length=10,
            ),
        ),
    ]
