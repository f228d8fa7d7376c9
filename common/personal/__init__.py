"""What becomes of a person's rows when they are merged, deleted, hidden or exported.

A model says so beside its fields, and `manage.py check` fails on one that does not:

    personal = {
        "member": Link(merge=MOVE, delete=KEEP, export=Export("results", "total")),
        "name": Name("member"),
    }
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from django.apps import apps
from django.core import checks
from django.db.models import Model, Q
from django.utils.module_loading import import_string

PLAYER, MEMBER = "players.Player", "clubs.Member"

Person = TypeVar("Person", bound=Model)


class Plain(Enum):
    KEEP = auto()
    # To the record that is kept, unless that has its own row and the table allows only one.
    MOVE = auto()
    CLEAR = auto()
    DROP = auto()


KEEP, MOVE, CLEAR, DROP = Plain


@dataclass(frozen=True)
class Merge(Generic[Person]):
    """Two players, or two members, becoming one. A preview is a merge that is rolled back."""

    kept: Person
    gone: Person
    # In a club, the member whom its log names as having done it.
    actor: Any = None
    # A rule adds a sentence for each result that it changes.
    changes: list[str] = field(default_factory=list)


class Export:
    """The rows' `fields`, under `key` in a player's download. One field gives a list of values."""

    def __init__(self, key: str, *fields: str, **renamed: str) -> None:
        self.key, self.fields = key, {name: name for name in fields} | renamed


@dataclass(frozen=True, kw_only=True)
class Link:
    """A relation to a player or a member, a path to one, or a player's id in an `entrant`.

    In place of a plain rule, give the dotted path of a function. It is called as
    `function(rows, merge)` or `function(rows, player)`, with the rows of whoever is going.
    A member's rows are merged when the member is, and deleted when their player is.
    """

    merge: Plain | str
    delete: Plain | str
    export: Export | None
    # Lower runs first.
    order: int = 0


# What was published or logged, and stays as it is.
STAYS = Link(merge=KEEP, delete=KEEP, export=None)
# What is of no use to anyone else, and of no interest to its owner.
GOES = Link(merge=DROP, delete=DROP, export=None)


class Name:
    """A copy of a name. Hiding puts a stand-in there, and deleting empties it and `also`.

    It belongs to each of `owners`: a path to a player or a member, or a function that picks rows
    by a player's id. A row made while the name was hidden is later named after `like`, or else
    after an owner. In a JSON field the name is the only value, under `key`. `rekey` is the dotted
    path of a function that is given their rows and the stand-in, after hiding and showing.
    """

    def __init__(
        self,
        *owners: str | Callable[[int], Q],
        also: tuple[str, ...] = (),
        like: str = "",
        key: str = "",
        rekey: str = "",
        stored_as: str = "",
        order: int = 0,
    ) -> None:
        self.owners, self.also, self.like, self.key, self.rekey = owners, also, like, key, rekey
        self.stored_as, self.order = stored_as, order


# A `name` that is not a person's, or whose row is dropped with them and never shown to others.
NO_COPY = None

Kind = TypeVar("Kind", Link, Name)


def declared(kind: type[Kind]) -> list[tuple[Any, str, Kind]]:
    """Each model, path and declaration of this kind, in the order that they run."""
    found = [
        (model, path, said)
        for model in apps.get_models()
        for path, said in getattr(model, "personal", {}).items()
        if isinstance(said, kind)
    ]
    return sorted(found, key=lambda each: each[2].order)


def target(model: Any, path: str) -> Any:
    """The model that a path leads to. An id, or an `entrant`, stands for a player."""
    for step in path.split("__"):
        model = model._meta.get_field(step).related_model
    return model or apps.get_model(PLAYER)


def check(**options: Any) -> list[checks.Error]:
    return [
        checks.Error(fault, hint="See common/personal/__init__.py.", obj=model, id="common.E001")
        for model in apps.get_models()
        if not model.__module__.startswith("django.")
        for fault in faults(model)
    ]


def faults(model: Any) -> Iterator[str]:
    said = getattr(model, "personal", {})
    fields = {each.name: each for each in (*model._meta.fields, *model._meta.many_to_many)}
    leads_to = {n: f.related_model._meta.label for n, f in fields.items() if f.related_model}
    links = [n for n in fields if leads_to.get(n) in (PLAYER, MEMBER) or n.endswith("entrant")]
    for name in links:
        if not isinstance(link := said.get(name), Link):
            yield f"`personal` does not say what a merge, a deletion and an export do with {name}."
        elif leads_to.get(name) == PLAYER and KEEP in (link.merge, link.delete):
            yield f"{name} cannot be kept, since the player that it points to goes."
    for each in said.values():
        for rule in (getattr(each, use, None) for use in ("merge", "delete", "rekey")):
            if rule and isinstance(rule, str):
                try:
                    import_string(rule)
                except ImportError as error:
                    yield f"`personal` names {rule}: {error}"
    for name in fields:
        if links and name.split("_")[-1] == "name" and name not in said:
            yield f"`personal` does not say whether {name} is a copy of a person's."
