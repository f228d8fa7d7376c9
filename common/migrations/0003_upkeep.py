from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("common", "0002_kept_answers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chore",
            fields=[
                ("name", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("due", models.DateTimeField()),
                ("done", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="SolverQueue",
            fields=[
                ("process", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("length", models.PositiveIntegerField()),
                ("expires", models.DateTimeField()),
            ],
        ),
    ]
