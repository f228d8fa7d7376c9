"""Hiding a player's name in every row that declares a copy of it, putting it back, and erasing it.

The rows themselves get a stand-in, so no page, socket or export can forget to hide it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import CharField, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce, JSONObject, NullIf
from django.utils.module_loading import import_string

from common.personal import Name, declared, target
from identity.locking import holding
from players.models import HiddenName, Player


def stand_in(player: Player) -> str:
    """The same in every language. The number tells two hidden players apart."""
    return f"••• {player.pk}"


def real_name(player: Player) -> str:
    kept = player.hidden_names.filter(model="player").values_list("name", flat=True)
    return kept[0] if player.name_hidden else player.name


def hide(player: Player) -> bool:
    """Returns whether it was showing. Hiding again covers the copies that a merge has added."""
    with holding(player):
        was_showing, mask = not player.name_hidden, stand_in(player)
        for copy in _copies(player):
            # An empty name is a deleted account's, or a result that is not stored yet.
            showing = copy.theirs().filter(copied__gt="").exclude(copied=mask)
            copy.keep(showing)
            copy.write(showing, Value(mask))
        player.name, player.name_hidden = mask, True
        player.save(update_fields=["name_hidden"])
        return was_showing


def show(player: Player) -> bool:
    """Rows made meanwhile get the name that they would have had. Returns whether it was hidden."""
    with holding(player):
        if not player.name_hidden:
            return False
        mask, own = stand_in(player), real_name(player)
        for copy in _copies(player):
            # Wherever it is, since a merge or a new phone may have made the row someone else's.
            hidden = copy.rows().filter(copied=mask)
            copy.keep(hidden.exclude(pk__in=copy.kept().values("row")))
            kept = copy.kept().filter(row=OuterRef("pk")).exclude(name=mask).order_by("-pk")
            name = Coalesce(Subquery(kept.values("name")[:1]), *copy.sources(), Value(own))
            copy.write(hidden, name)
        player.hidden_names.all().delete()
        player.name, player.name_hidden = own, False
        player.save(update_fields=["name_hidden"])
        return True


def erase(player: Player) -> set[str]:
    """Empty every copy, and return the names that they held."""
    names = set(player.hidden_names.values_list("name", flat=True))
    for copy in _copies(player):
        names.update(copy.theirs().values_list("copied", flat=True).distinct())
        fields = map(copy.model._meta.get_field, (copy.field, *copy.said.also))
        copy.theirs().update(**{field.name: field.get_default() for field in fields})
    return set(filter(None, names))


@dataclass(frozen=True)
class _Copy:
    """One column that holds a player's name."""

    player: Player
    model: Any
    field: str
    said: Name

    @property
    def label(self) -> str:
        return self.said.stored_as or self.model._meta.model_name

    def rows(self) -> QuerySet[Any]:
        """With the name as `copied`."""
        name = KT(f"{self.field}__{self.said.key}") if self.said.key else F(self.field)
        rows: QuerySet[Any] = self.model.objects.annotate(copied=Cast(name, CharField()))
        return rows

    def theirs(self) -> QuerySet[Any]:
        return self.rows().filter(pk__in=_owned(self.model, self.said, self.player.pk))

    def kept(self) -> QuerySet[HiddenName]:
        return self.player.hidden_names.filter(model=self.label)

    def keep(self, rows: QuerySet[Any]) -> None:
        """In one statement: `bulk_create` would take one for every 250 rows on SQLite."""
        selected = rows.values_list(Value(self.player.pk), Value(self.label), "pk", "copied")
        select, parameters = selected.query.sql_with_params()
        insert = 'INSERT INTO players_hiddenname (player_id, model, "row", name) '
        with connection.cursor() as cursor:
            cursor.execute(insert + select, parameters)

    def sources(self) -> Iterator[Any]:
        for path in filter(None, (self.said.like, *self.said.owners)):
            if isinstance(path, str) and target(self.model, path) is not Player:
                row = self.model.objects.filter(pk=OuterRef("pk"))
                yield NullIf(Subquery(row.values(f"{path}__name")), Value(""))

    def write(self, rows: QuerySet[Any], name: Any) -> None:
        rows.update(**{self.field: JSONObject(**{self.said.key: name}) if self.said.key else name})
        if self.said.rekey:
            written = self.model.objects.filter(pk__in=self.kept().values("row"))
            import_string(self.said.rekey)(written, stand_in(self.player))


def _copies(player: Player) -> list[_Copy]:
    return [_Copy(player, *each) for each in declared(Name)]


def _owned(model: Any, said: Name, player_id: int) -> Any:
    """The ids of a player's rows. A union, so that each owner can use its own index."""

    def owned_by(owner: Any) -> Any:
        if callable(owner):
            return owner(player_id)
        if (related := target(model, owner)) is Player:
            return Q(**{owner: player_id})
        return Q(**{f"{owner}__in": _owned(related, related.personal["name"], player_id)})

    first, *others = (model.objects.filter(owned_by(each)).values("pk") for each in said.owners)
    return first.union(*others)
