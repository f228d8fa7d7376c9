from django.db import models


class Finding(models.Model):
    """A kept answer from the solver. Deleting one loses nothing: it is worked out again."""

    question = models.CharField(max_length=120, primary_key=True)
    answer = models.JSONField()

    def __str__(self) -> str:
        return "finding"
