"""Making and finding courses."""

import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.designer import daily_deals, pick_deals
from common import text, wording
from common.errors import Conflict, Forbidden, NotFound, Refusal
from common.languages.formats import date_text
from common.limits import rates
from common.prepared import Prepared
from courses import changes, policies, rivals
from courses.models import Competition, Course, daily_code
from golfengine import BadInput, Rules, Undo
from golfengine.game.numbers import parse_course
from golfengine.scoring.par import HOLES
from golfengine.solver.ratings import Difficulty, course_rating
from players import devices, repeats
from players.models import Player

COUNTDOWN = timedelta(seconds=5)

_DAY = timedelta(days=1)


def read_deals(typed: str) -> tuple[int, ...]:
    try:
        return parse_course(typed)
    except BadInput as error:
        raise Refusal("bad_deals", wording.refusal(error), field="deals") from None


def clean_title(name: str) -> str:
    return text.clean(name, limit=text.TITLE_LENGTH)


def lay_out(deals: Sequence[int], rules: Rules, clearable: bool = False) -> Course:
    """An unsaved course."""
    rating = float(course_rating(deals, rules))
    numbers = " ".join(map(str, deals))
    return Course(deal_numbers=numbers, rules=rules, rating=rating, clearable=clearable)


def create(course: Course, **terms: Any) -> Competition:
    with transaction.atomic():
        if course.pk is None:
            course.save()
        return Competition.objects.create(course=course, **terms)


def share_course(
    name: str | None,
    deals: str | None,
    *,
    creator: Player | None,
    address: str,
    rules: Rules = Rules.STRICT,
    undo: Undo = Undo.FREE,
    hints: bool = True,
    difficulty: Difficulty | None = None,
    clearable: bool = False,
    together: bool = False,
    holes: int = HOLES,
    rival: int | None = None,
) -> Competition:
    """An open course with a public board or a `rival`. Without `deals`, nine are picked."""
    if rival and together:
        raise Refusal("bad_request", _("A match against the computer cannot start together."))
    if name is None and not rival:
        plain = _("Nine holes, %(date)s") if holes == HOLES else _("Three holes, %(date)s")
        name = _told_apart(plain % {"date": date_text(current_day(), "day")})
    name = "" if name is None else clean_title(name)
    numbers = None if deals is None else read_deals(deals)
    if creator:
        rates.NEW_COURSES.spend(creator.pk)
    rates.NEW_COURSES_AT_ADDRESS.spend(address)
    numbers = numbers or pick_deals(rules, sealed=False, difficulty=difficulty, clearable=clearable)
    terms = {"undo": undo, "hints": hints, "together": together, "holes": holes, "rival": rival}
    kind = policies.kind_made_by_a_player(rival)
    course = lay_out(numbers, rules, clearable and deals is None)
    with transaction.atomic():
        made = repeats.made(create(course, kind=kind, name=name, creator=creator, **terms))
    if rival:
        rivals.holes(made, rival, made.creator_id)
    return made


def _told_apart(name: str) -> str:
    """Numbered across the site, since one friend may be sent courses by several makers."""
    recent = Competition.objects.filter(created__gt=timezone.now() - timedelta(days=2))
    taken = set(recent.filter(name__startswith=name).values_list("name", flat=True))
    return next(each for n in count(1) if (each := text.numbered(name, n)) not in taken)


def start_together(competition: Competition, player: Player) -> None:
    """Begin the countdown. Asking again changes nothing."""
    if competition.creator_id != player.pk:
        raise Forbidden("not_maker", _("Only the player who made this course can start it."))
    if not competition.together:
        raise Conflict("not_together", _("This course is open already, and needs no start."))
    waiting = Competition.objects.filter(pk=competition.pk, opens=None)
    if waiting.update(opens=timezone.now() + COUNTDOWN):
        changes.announce(competition.pk)
    competition.refresh_from_db(fields=["opens"])


def find(code: str) -> Competition:
    """A shared or daily course. Events belong to their clubs."""
    code = code.lower()
    if day := {daily_code(each): each for each in open_dates()}.get(code):
        return daily(day)
    competition = _public.first(code) if code.isprintable() else None
    if competition is None:
        raise NotFound(_("There is no course at this address. Check that the link is whole."))
    return competition


@Prepared
def _public(code: str) -> QuerySet[Competition]:
    public = Competition.objects.select_related("course").filter(policies.where(members_only=False))
    return public.filter(code=code)


def today(day: date | None = None) -> Competition:
    """The course to offer someone whose date is `day`, or the server's."""
    day = day or current_day()
    offered = daily(day)
    # Before release 0.3 a course closed at the server's midnight, and such a one stays closed.
    return daily(day + _DAY) if offered.closed and day + _DAY in open_dates() else offered


def today_for(request: HttpRequest) -> Competition:
    return today(day_for(request))


def daily(day: date, deals: Sequence[int] = ()) -> Competition:
    """For a date that has begun somewhere. Any `deals` given must all be clearable."""
    if existing := _public.first(daily_code(day)):
        return existing
    course = lay_out(deals or daily_deals(), Rules.QUEENS, clearable=True)
    opens, closes = window(day)
    # Processes may race to be first. The unique code lets one win and rolls the others back.
    with suppress(IntegrityError):
        create(
            course,
            code=daily_code(day),
            kind=Competition.Kind.DAILY,
            undo=Undo.FAIR,
            hints=False,
            sealed=True,
            opens=opens,
            closes=closes,
        )
    return _public(daily_code(day))[0]


def rename(competition: Competition, name: str) -> None:
    competition.name = clean_title(name)
    competition.save(update_fields=["name"])
    changes.announce(competition.pk)


def remove_entry(competition: Competition, card_id: int) -> None:
    """The player keeps the round, and gets no second ranked one."""
    if not competition.cards.filter(pk=card_id, ranked=True).update(hidden=True):
        raise NotFound(_("That entry is not on this board."))
    changes.announce(competition.pk)


def current_day() -> date:
    # Named outright, since a club's own zone is active while its forms are read.
    return timezone.localdate(timezone=timezone.get_default_timezone())


def day_for(request: HttpRequest) -> date:
    return timezone.localdate(timezone=devices.zone_of(request))


def next_day_for(request: HttpRequest) -> datetime:
    return datetime.combine(day_for(request) + _DAY, time(), devices.zone_of(request))


def seconds_left(request: HttpRequest) -> int:
    """For `data-stale-in`, so that a page left open overnight fetches the new day."""
    return math.ceil((next_day_for(request) - timezone.now()).total_seconds())


def window(day: date) -> tuple[datetime, datetime]:
    """From when the date begins anywhere, at UTC+14, until it has ended everywhere, at UTC-12."""
    midnight = datetime.combine(day, time(), UTC)
    return midnight - timedelta(hours=14), midnight + _DAY + timedelta(hours=12)


def open_dates() -> list[date]:
    now = timezone.now()
    near = (now.date() + days * _DAY for days in (-1, 0, 1))
    return [day for day in near if window(day)[0] <= now < window(day)[1]]
