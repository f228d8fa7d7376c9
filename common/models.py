"""The server's own records, in the database so that they hold across processes without Redis."""

from django.db import models


class Tally(models.Model):
    """How often one caller has done one thing in the current window."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires}"


class SocketCount(models.Model):
    """One caller's open sockets in one process. It lapses if that process dies."""

    holder = models.CharField(max_length=64)
    process = models.CharField(max_length=12, db_index=True)
    count = models.PositiveIntegerField()
    expires = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["holder", "process"], name="one_count_a_process")
        ]

    def __str__(self) -> str:
        return f"{self.count} for {self.holder}"


class Chore(models.Model):
    """A daily job. The process that moves `due` on is the one that runs it."""

    name = models.CharField(max_length=20, primary_key=True)
    due = models.DateTimeField()
    # When it last worked, and why it has failed since.
    done = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class SolverQueue(models.Model):
    """How many questions one process has waiting. It lapses unless that process renews it."""

    process = models.CharField(max_length=12, primary_key=True)
    length = models.PositiveIntegerField()
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.length} in {self.process}"
