"""The tables as they are after a given set of migrations, whatever today's models say."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache

from django.core.management.base import CommandError
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model

from golfsite import __version__
from golfsite.hosting.backups.layout import Migration


@cache
def latest() -> frozenset[Migration]:
    return frozenset(MigrationLoader(None).graph.nodes)


def applied() -> set[Migration]:
    """Refuses a later release's database, which this one could damage."""
    found = set(MigrationRecorder(connection).applied_migrations())
    if unknown := found - latest():
        raise CommandError(
            f"The database is from a later release than {__version__}, which has no migration "
            f"{'.'.join(min(unknown))}. Install that release again, or restore the "
            "par45-upgrade backup that it made into a new GOLF_DATA_DIR or database."
        )
    return found


def models_after(migrations: Collection[Migration]) -> list[type[Model]]:
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


@contextmanager
def upgrading() -> Iterator[None]:
    """Runs the block and then every migration that is left, all in one transaction.

    By itself Django commits each migration, and only afterwards records that it has run.
    """
    # SQLite cannot turn these off inside a transaction. Each migration checks them as it ends.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
        migrate_to(latest())
        emit_post_migrate_signal(0, False, connection.alias)


def migrate_to(wanted: Collection[Migration]) -> None:
    def between_steps(*_: object) -> None:
        # It will not alter a table whose rows are still waiting to be checked.
        if connection.vendor == "postgresql":
            connection.check_constraints()

    executor, steps = MigrationExecutor(connection, between_steps), set(wanted) - applied()
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate(
        [], [each for each in everything if (each[0].app_label, each[0].name) in steps]
    )


def drop(models: Collection[type[Model]]) -> None:
    with connection.schema_editor() as editor:
        for model in models:
            if not model._meta.auto_created:
                editor.delete_model(model)
    MigrationRecorder(connection).flush()


def last_id(model: type[Model]) -> int:
    """Not the highest in use: a closed board still knows a deleted player by their id."""
    if not isinstance(key := model._meta.pk, AutoField):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [model._meta.db_table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(query, [model._meta.db_table, key.column])
        return int(cursor.fetchone()[0] or 0)


def set_last_id(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, model._meta.pk.column, last])
