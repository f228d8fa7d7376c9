"""What members hear of an event: it has opened, it closes soon, a nudge, and the result."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from clubs.events import field
from clubs.knockouts.messages import matches_of
from clubs.members.messages import clubs_of
from clubs.models import Entry, Event, Events, Member
from clubs.models.members import Members
from common.errors import Conflict
from common.text import isolate
from courses.cards import why_not
from courses.models import Competition
from inbox import alarms, kinds
from inbox.kinds import Kind
from inbox.models import Message
from players.models import Player


def _to_play(reader: Player) -> Events:
    entered = Entry.objects.filter(event=OuterRef("pk"), member__player=reader)
    undecided = matches_of(reader).filter(event=OuterRef("pk"), result="")
    events = Event.objects.live().filter(Q(knockout=None) | Exists(undecided), ~Exists(entered))
    return events.filter(club__in=clubs_of(reader)).select_related("competition", "club")


def _saying(text: StrOrPromise) -> Callable[[Event, Message], tuple[str, str]]:
    def words(event: Event, message: Message) -> tuple[str, str]:
        return text % {"event": isolate(event.name), "club": isolate(event.club.name)}, message.page

    return words


OPEN = Kind[Event](
    "event_open", _to_play, _saying(gettext_lazy("%(club)s: %(event)s is open for you to play."))
)
CLOSING = Kind[Event](
    "event_closing",
    _to_play,
    _saying(gettext_lazy("%(club)s: %(event)s closes soon, and you have yet to play.")),
)
NUDGE = Kind[Event](
    "event_nudge",
    _to_play,
    _saying(gettext_lazy("A nudge from %(club)s: you have yet to play %(event)s.")),
    known_as=kinds.NUDGE,
    on_today=True,
)


def _latecomers(reader: Player) -> Members:
    organised = Member.objects.organisers().filter(player=reader).values("club")
    opened = {"competition__opens__lt": OuterRef("joined"), "club": OuterRef("club")}
    let_in = Event.admitted.through.objects.filter(
        event=OuterRef("pk"), member=OuterRef(OuterRef("pk"))
    )
    shut = Event.objects.live().filter(~Exists(let_in), walk_ins=False, knockout=None, **opened)
    return Member.objects.active().filter(Exists(shut), club__in=organised)


def who_is_late(member: Member) -> str:
    text = _("%(name)s joined after the opening, and waits to be let in.")
    return text % {"name": isolate(member.name)}


LATECOMER = Kind[Member](
    "latecomer",
    _latecomers,
    lambda member, message: (who_is_late(member), message.parameters["event"]),
    "clubs/night/_latecomer.html",
    kinds.REQUEST,
    person=lambda member, message: member.entrant,
)


def nudge(organiser: Member, event: Event) -> None:
    """Call with the club locked."""
    event.refresh_from_db()
    if not event.competition.live:
        raise Conflict("not_open", why_not(event.competition).message)
    _ask_to_play(NUDGE, event, but=organiser, day=timezone.localdate(timezone=event.club.zone))


def _ask_to_play(
    kind: Kind[Event], event: Event, but: Member | None = None, **details: Any
) -> None:
    spared = [member.pk for member in (*field.latecomers(event), but) if member]
    to = (
        field.awaited(event).with_a_device().exclude(pk__in=spared).values_list("player", flat=True)
    )
    page, course = event.get_absolute_url(), event.competition_id
    details |= {"page": page, "to_play": course, "until": event.competition.closes}
    kind.send(to.order_by(), event, source=event.club, **details)


def _last_call(competition: Competition) -> datetime | None:
    """None for an event that was made later than that, whose opening says enough."""
    if not (competition.opens and competition.closes):
        return None
    at = competition.closes - min(timedelta(days=1), (competition.closes - competition.opens) / 4)
    return at if at > competition.created else None


@receiver(post_save, sender=Competition)
def _follow_window(instance: Competition, raw: bool, created: bool, **signal: Any) -> None:
    if raw or not instance.policy.members_only or not instance.opens:
        return
    asked, last_call = Message.objects.filter(to_play=instance.pk), _last_call(instance)
    if not (created or instance.live):
        kinds.withdraw(asked)
    elif not created:
        asked.update(until=instance.closes)
        if last_call and last_call > timezone.now():
            kinds.withdraw(asked.filter(kind=CLOSING.code))
    alarms.set_for(OPEN, instance.pk, instance.opens)
    if last_call:
        alarms.set_for(CLOSING, instance.pk, last_call)


def _on_time(kind: Kind[Event], competition_id: int) -> None:
    """After a long stop both alarms ring together, and only the later one sends."""
    events = Event.objects.live().select_related("competition", "club")
    if event := events.filter(competition=competition_id).first():
        last_call = _last_call(event.competition)
        if kind is (CLOSING if last_call and last_call <= timezone.now() else OPEN):
            _ask_to_play(kind, event)


alarms.declare(OPEN, partial(_on_time, OPEN))
alarms.declare(CLOSING, partial(_on_time, CLOSING))


def _decided(reader: Player) -> Events:
    winners = Prefetch("entries", Entry.objects.winners().select_related("member", "card"))
    events = Event.objects.with_result().filter(club__in=clubs_of(reader))
    return events.select_related("competition").prefetch_related(winners)


def _who_won(event: Event, message: Message) -> tuple[str, str]:
    winners = [(entry.member.player_id, str(entry)) for entry in event.entries.all()]
    return kinds.who_won(event.name, winners, message), message.page


RESULT = Kind[Event]("event_result", _decided, _who_won, known_as=kinds.RESULT)


def tell_result(event: Event) -> None:
    """A round of a knockout has a result for each match instead."""
    competition = event.competition
    kinds.withdraw(Message.objects.filter(to_play=competition.pk))
    recent = competition.closes and competition.closes > timezone.now() - kinds.NEWS_FOR
    if recent and not (event.knockout_id or competition.cancelled):
        played = event.entries.with_card().values("member")
        to = event.club.members.active().with_a_device().filter(pk__in=played)
        page = event.get_absolute_url()
        RESULT.send(to.values_list("player", flat=True), event, source=event.club, page=page)
