"""Queries that are turned into SQL once, for the paths that a whole crowd takes.

The ORM takes ten times as long to build a small query as the database takes to answer it.

    @Prepared
    def _named(club: int, name: str) -> Members:
        return Member.objects.filter(club=club, name=name)

    members, member = _named(club.pk, "Ann"), _named.first(club.pk, "Ann")

The function is given placeholders, so it may only hand its arguments on to lookups. Each is an id,
a text or a time, or a list of them that a row must be `__in`. It reads the clock with `query_time`.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, QuerySet, query
from django.db.models.expressions import RawSQL
from django.utils import timezone

from common import statements

_P = ParamSpec("_P")
_Row = TypeVar("_Row")

_preparing = ContextVar("preparing", default=False)


def query_time(ago: timedelta = timedelta(0)) -> Any:
    """The time, for a lookup in a query that may be prepared."""
    return (
        _Placeholder(lambda _: timezone.now() - ago) if _preparing.get() else timezone.now() - ago
    )


class Prepared(Generic[_P, _Row]):
    """Gives models, with any `select_related`, or else a `values_list`, flat if it has one name."""

    def __init__(self, build: Callable[_P, QuerySet[Any, _Row]]) -> None:
        self._build: Callable[..., QuerySet[Any, _Row]] = build

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> list[_Row]:
        assert not kwargs, "arguments go by position"
        if [] in args:
            return []
        lengths = tuple(_room_for(each) if isinstance(each, list) else None for each in args)
        return _statement(self._build, lengths).run(args)

    def first(self, *args: _P.args, **kwargs: _P.kwargs) -> _Row | None:
        """It adds no order and no limit."""
        return next(iter(self(*args, **kwargs)), None)


class _Placeholder(Expression):
    def __init__(self, read: Callable[[Sequence[Any]], Any]) -> None:
        super().__init__()
        self._read = read

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]

    def value(self, arguments: Sequence[Any]) -> Any:
        value = self._read(arguments)
        if isinstance(value, datetime):
            return connection.ops.adapt_datetimefield_value(value)
        # No row has an id so large, and SQLite would raise.
        return None if isinstance(value, int) and value.bit_length() > 63 else value


class _Statement:
    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self._compiler, self._of_models = compiler, rows.query.default_cols
        self._converters = compiler.get_converters([column for column, *_ in compiler.select])
        if self._of_models:
            assert not rows.query.annotation_select, "annotations need `values_list`"
            own = compiler.klass_info["select_fields"]
            self._model, self._own = rows.model, slice(own[0], own[-1] + 1)
            self._names = [column.target.attname for column, *_ in compiler.select[self._own]]
            self._related = query.get_related_populators(  # type: ignore[call-arg]
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        values = [p.value(arguments) if isinstance(p, _Placeholder) else p for p in self.parameters]
        rows = self._compiler.apply_converters(statements.fetch(self.sql, values), self._converters)
        if self._of_models:
            return [self._as_model(row) for row in rows]
        width = self._compiler.col_count
        return [row[0] if width == 1 else tuple(row[:width]) for row in rows]

    def _as_model(self, row: Sequence[Any]) -> Any:
        model = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[self._own])
        for related in self._related:
            related.populate(row, model)
        return model


@lru_cache(maxsize=500)
def _statement(
    build: Callable[..., QuerySet[Any, Any]], lengths: tuple[int | None, ...]
) -> _Statement:
    def stand_in(at: int, length: int | None) -> Any:
        if length is None:
            return _Placeholder(lambda arguments: arguments[at])
        items = [_Placeholder(partial(_item, at, item)) for item in range(length)]
        return RawSQL(", ".join(["%s"] * length), items)

    stand_ins, was = [stand_in(*each) for each in enumerate(lengths)], _preparing.set(True)
    try:
        statement, again = _Statement(build(*stand_ins)), _Statement(build(*stand_ins))
    finally:
        _preparing.reset(was)
    pairs = zip(statement.parameters, again.parameters, strict=True)
    if any(one != other for one, other in pairs if not isinstance(one, _Placeholder)):
        raise TypeError(f"{build.__name__} would keep the time for ever. Use query_time.")
    return statement


def _item(at: int, item: int, arguments: Sequence[Any]) -> Any:
    return arguments[at][item % len(arguments[at])]


def _room_for(items: list[Any]) -> int:
    """A power of two, so that few statements serve all lengths. Some items are then repeated."""
    return 1 << (len(items) - 1).bit_length()
