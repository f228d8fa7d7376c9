from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0008_keep_published_results")]

    operations = [
        migrations.RenameField("event", "settled", "result_stored"),
        migrations.AddField("event", "points", models.JSONField(default=list)),
        migrations.AddField("event", "divisions", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField("entry", "division", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField(
            "entry", "judged", models.CharField(blank=True, db_default="", max_length=50)
        ),
        *(
            migrations.RemoveField(model, name)
            for model in ("entry", "placing")
            for name in ("tied", "countback")
        ),
        migrations.CreateModel(
            "StoredBoard",
            [
                (
                    "id",
                    models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False),
                ),
                ("code", models.CharField(max_length=20)),
                ("format", models.CharField(default="stroke", max_length=10)),
                ("net", models.BooleanField(default=False)),
                ("lines", models.JSONField(default=list)),
                *(
                    (it, models.ForeignKey(f"clubs.{it}", models.CASCADE, "boards", null=True))
                    for it in ("event", "season", "championship")
                ),
            ],
        ),
    ]
