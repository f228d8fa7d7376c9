"""Carrying out what each model declares about its links to a player or a member."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from common.codes import digest
from common.errors import Conflict
from common.personal import CLEAR, DROP, MEMBER, MOVE, Link, Merge, Plain, declared, target


def merge(both: Merge[Any], agreed: str | None = None) -> list[str]:
    """Call in a transaction. `agreed` is the signature of the changes that a preview showed."""
    for model, path, link in declared(Link):
        if isinstance(both.gone, target(model, path)):
            table, column = _stored(model, path)
            _apply(link.merge, table.objects.filter(**{column: both.gone.pk}), column, both)
    if agreed not in (None, signature(both.changes)):
        raise Conflict("check_again", _("Nothing is merged yet. Check what it would change."))
    return both.changes


def signature(changes: list[str]) -> str:
    return digest("\n".join(changes)) if changes else ""


@contextmanager
def rolled_back() -> Iterator[None]:
    """For a preview, which is the change itself, undone."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def delete(player: Model) -> None:
    for model, path, link in declared(Link):
        _apply(link.delete, _rows_of(player, model, path), _stored(model, path)[1], player)


def export(player: Model) -> dict[str, list[Any]]:
    exported: dict[str, list[Any]] = {}
    for model, path, link in declared(Link):
        if link.export:
            key, fields = link.export.key, link.export.fields
            rows = _rows_of(player, model, path).order_by("pk").values_list(*fields.values())
            if len(fields) == 1:
                exported[key] = sorted({value for (value,) in rows})
            else:
                exported[key] = [dict(zip(fields, row, strict=True)) for row in rows]
    return exported


def _rows_of(player: Model, model: Any, path: str) -> QuerySet[Any]:
    table, column = _stored(model, path)
    if target(model, path)._meta.label == MEMBER:
        column += "__player"
    rows: QuerySet[Any] = table.objects.filter(**{column: player.pk})
    return rows


def _stored(model: Any, path: str) -> tuple[Any, str]:
    """The table and column of a link. A many-to-many has a table of its own."""
    for field in model._meta.many_to_many:
        if field.name == path:
            return field.remote_field.through, field.m2m_reverse_field_name()
    return model, path


def _apply(rule: Plain | str, rows: QuerySet[Any], column: str, about: Any) -> None:
    if isinstance(rule, str):
        import_string(rule)(rows, about)
    elif rule is MOVE:
        _movable(rows, column, about.kept).update(**{column: about.kept.pk})
    elif rule is CLEAR:
        rows.update(**{column: None})
    elif rule is DROP:
        rows.delete()


def _movable(rows: QuerySet[Any], column: str, kept: Model) -> QuerySet[Any]:
    meta = rows.model._meta
    alone = [(field.name,) for field in meta.fields if field.unique]
    constrained = [constraint.fields for constraint in meta.total_unique_constraints]
    for unique in (*alone, *meta.unique_together, *constrained):
        if column in unique:
            same = {name: kept.pk if name == column else OuterRef(name) for name in unique}
            rows = rows.exclude(Exists(rows.model.objects.filter(**same)))
    # Nobody is linked to themselves.
    return rows.exclude(pk=kept.pk) if isinstance(kept, rows.model) else rows
