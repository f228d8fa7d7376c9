"""The kinds of competition that an organiser can make, and what each will be, in a sentence."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from clubs.championships import planning as championships
from clubs.events import planning as events
from clubs.events.terms import Terms, checked
from clubs.knockouts import planning as knockouts
from clubs.models import Contest, Member
from clubs.seasons import planning as seasons
from clubs.seasons import points
from common.errors import Refusal
from common.languages.formats import date_text
from common.text import isolate, name_key, tidy

Data = dict[str, Any]


@dataclass(frozen=True)
class Plan:
    """What would be made. Nothing is, until `make` is called."""

    sentence: str
    make: Callable[[], Contest]


@dataclass(frozen=True)
class Kind:
    """`fields` are those of the form that it reads. `usual_name` may name the `day` or `year`.

    Until the organiser says otherwise, it closes after `hours`, or its first week or round does,
    and not before `till` o'clock.
    """

    title: StrOrPromise
    summary: StrOrPromise
    usual_name: StrOrPromise
    fields: tuple[str, ...]
    plan: Callable[[Member, Terms, Data], Plan]
    hours: int = 7 * 24
    till: int = 0


def _event(organiser: Member, terms: Terms, data: Data) -> Plan:
    sentence = _("%(name)s: one event, open from %(opens)s to %(closes)s.")
    sentence %= _words([checked(terms)], terms)
    if terms.walk_ins:
        sentence += " " + _("People who join after it opens can play without your approval.")
    return Plan(sentence, lambda: events.create(organiser, terms))


def _series(organiser: Member, terms: Terms, data: Data) -> Plan:
    weeks, best, table = data["weeks"], data["best"], _points(data)
    sentence = _(
        "%(name)s: %(count)s weekly events and an order of merit. The first is open from "
        "%(opens)s to %(closes)s, and the last closes %(last)s."
    )
    return Plan(
        sentence % _words(seasons.plan_series(organiser, terms, weeks, best), terms),
        lambda: seasons.create_series(organiser, terms, weeks, best, table),
    )


def _championship(organiser: Member, terms: Terms, data: Data) -> Plan:
    shape, cut = (data["rounds"], data["days_apart"]), (data["cut_after"], data["cut_size"])
    sentence = _(
        "%(name)s: %(count)s rounds added together. The first is open from %(opens)s to "
        "%(closes)s, and the last closes %(last)s."
    ) % _words(championships.plan(organiser, terms, *shape), terms)
    if after := championships.checked_cut(data["rounds"], *cut):
        then = ngettext(
            "The best %(size)s and ties go on after round %(round)s.",
            "The best %(size)s and ties go on after round %(round)s.",
            data["cut_size"],
        )
        sentence += " " + then % {"size": data["cut_size"], "round": after}
    return Plan(sentence, lambda: championships.create(organiser, terms, *shape, *cut))


def _knockout(organiser: Member, terms: Terms, data: Data) -> Plan:
    players, days = _players(organiser, data["players"]), data["days_apart"]
    seeding = data["seeding"] or knockouts.BY_HANDICAP
    by = organiser.club.seasons.filter(code=seeding).first() or seeding
    sentence = _(
        "%(name)s: a knockout for %(players)s players. Round 1 is open from %(opens)s to "
        "%(closes)s, and the final closes %(last)s."
    )
    words = _words(knockouts.plan(organiser, terms, players, days), terms)
    return Plan(
        sentence % {**words, "players": len(players)},
        lambda: knockouts.create(
            organiser, terms, knockouts.seeded(players, by, terms.rules), days
        ),
    )


def _season(organiser: Member, terms: Terms, data: Data) -> Plan:
    table = _points(data)
    sentence = _("%(name)s: an order of merit for events that you add to it, until you end it.")
    return Plan(
        sentence % {"name": isolate(terms.name)},
        lambda: seasons.create(organiser, terms.name, table, data["best"]),
    )


def _words(planned: list[Terms], terms: Terms) -> Data:
    def when(moment: datetime) -> str:
        return date_text(timezone.localtime(moment), "moment")

    return {
        "name": isolate(tidy(terms.name)),
        "count": len(planned),
        "opens": when(planned[0].opens),
        "closes": when(planned[0].closes),
        "last": when(planned[-1].closes),
    }


def _points(data: Data) -> list[int]:
    return points.read(data["points"]) if data["points"] else list(points.USUAL)


def _players(organiser: Member, typed: str) -> list[Member]:
    members = list(organiser.club.active_members)
    by_name = {name_key(m.name): m for m in members} | {m.name: m for m in members}
    players = []
    for name in filter(None, map(tidy, typed.splitlines())):
        if (member := by_name.get(name) or by_name.get(name_key(name))) is None:
            message = _("The club has no member called %(name)s.") % {"name": isolate(name[:60])}
            raise Refusal("bad_players", message, field="players")
        players.append(member)
    return players or members


_COURSE = ("rules", "difficulty", "clearable")
_PLAYED = ("name", "opens", "closes", "note", "net", "undo", "hints", *_COURSE)
_OPEN_TO_ALL = (*_PLAYED, "format", "skins", "walk_ins")

KINDS = {
    "event": Kind(
        gettext_lazy("Tonight"),
        gettext_lazy("Or any other day. Nine holes, one attempt each."),
        gettext_lazy("Medal, %(day)s"),
        (*_OPEN_TO_ALL, "course", "deals", "season", "double"),
        _event,
        hours=3,
        till=22,
    ),
    "series": Kind(
        gettext_lazy("A weekly league"),
        gettext_lazy("An event every week, and a table of points."),
        gettext_lazy("Weekly league %(year)s"),
        (*_OPEN_TO_ALL, "weeks", "best", "points"),
        _series,
    ),
    "championship": Kind(
        gettext_lazy("A championship"),
        gettext_lazy("Two to four rounds, added together."),
        gettext_lazy("Club championship %(year)s"),
        (*_OPEN_TO_ALL, "rounds", "days_apart", "cut_size", "cut_after"),
        _championship,
    ),
    "knockout": Kind(
        gettext_lazy("A knockout"),
        gettext_lazy("One against one, and the winner goes on."),
        gettext_lazy("Knockout %(year)s"),
        (*_PLAYED, "days_apart", "players", "seeding"),
        _knockout,
    ),
    "season": Kind(
        gettext_lazy("Season"),
        gettext_lazy("An order of merit for events that you add as you go."),
        gettext_lazy("Season %(year)s"),
        ("name", "best", "points"),
        _season,
    ),
}
