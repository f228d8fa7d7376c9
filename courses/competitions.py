"""Making and finding courses."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.designer import pick_deals
from common import text, wording
from common.errors import Conflict, Forbidden, NotFound, Refusal
from common.languages.formats import date_text
from common.limits import rates
from courses import changes, policies, rivals
from courses.models import Competition, Course, daily_code
from golfengine import BadInput, Rules, Undo
from golfengine.game.numbers import parse_course
from golfengine.scoring.par import HOLES
from golfengine.solver.ratings import Difficulty, course_rating
from players import repeats
from players.models import Player

COUNTDOWN = timedelta(seconds=5)


def read_deals(typed: str) -> tuple[int, ...]:
    try:
        return parse_course(typed)
    except BadInput as error:
        raise Refusal("bad_deals", wording.refusal(error), field="deals") from None


def clean_title(name: str) -> str:
    return text.clean(name, limit=text.TITLE_LENGTH)


def lay_out(deals: Sequence[int], rules: Rules) -> Course:
    """An unsaved course."""
    rating = float(course_rating(deals, rules))
    return Course(deal_numbers=" ".join(map(str, deals)), rules=rules, rating=rating)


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
    course = lay_out(numbers, rules)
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
    if code == daily_code(current_day()):
        return today()
    public = Competition.objects.select_related("course").filter(policies.where(members_only=False))
    competition = public.filter(code=code).first() if code.isprintable() else None
    if competition is None:
        raise NotFound(_("There is no course at this address. Check that the link is whole."))
    return competition


def today() -> Competition:
    day = current_day()
    daily = Competition.objects.select_related("course").filter(code=daily_code(day))
    if existing := daily.first():
        return existing
    # Processes may race to be first. The unique code lets one win and rolls the others back.
    with suppress(IntegrityError):
        create(
            lay_out(pick_deals(Rules.QUEENS, sealed=True), Rules.QUEENS),
            code=daily_code(day),
            kind=Competition.Kind.DAILY,
            undo=Undo.FAIR,
            hints=False,
            sealed=True,
            opens=_midnight(day),
            closes=_midnight(day + timedelta(days=1)),
        )
    return daily.get()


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


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_default_timezone())
