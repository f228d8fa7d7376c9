"""The tables as they are after a given set of migrations, whatever today's models say."""

from collections.abc import Collection

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model

from golfsite.hosting.backups.layout import Migration


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Collection[Migration], whose: str) -> list[type[Model]]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise CommandError(
            f"{whose} is from a later release than this one, which has no migration "
            f"{'.'.join(unknown[0])}. Upgrade first."
        )
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def migrate_to(wanted: Collection[Migration]) -> None:
    for backwards in (True, False):
        executor = MigrationExecutor(connection)
        steps = applied() - set(wanted) if backwards else set(wanted) - applied()
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
        plan = [(step, backwards) for step, _ in everything if (step.app_label, step.name) in steps]
        executor.migrate([], plan[::-1] if backwards else plan)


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
