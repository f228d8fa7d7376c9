"""Pushing what is still unread. Only the serving process's own thread does this.

A subscription is held while a push to it is under way, so two processes never both send. One that
is killed just then sends it again later, under the same topic, so the device shows it once.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone, translation
from py_vapid import Vapid

from common.codes import digest
from inbox import kinds
from inbox.choices import next_time
from inbox.kinds import Note
from inbox.models import Message, Messages, Pushed, Subscription
from inbox.push import subscriptions, wire

MOST_A_DAY = 5
NIGHTFALL, MORNING = 22, 8
# Time for an open page to say that it has been read.
GRACE = timedelta(seconds=5)
HELD_FOR = timedelta(minutes=2)
_FIRST_RETRY = timedelta(minutes=1)
_AT_ONCE = 4
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class _Push:
    subscription: Subscription
    note: Note
    seconds_to_live: int


def send_due() -> None:
    while batch := list(_with_something_to_send()[:_AT_ONCE]):
        pushes = [push for each in batch if _hold(each) and (push := _next_for(each))]
        signers = [subscriptions.signer()] * len(pushes)
        with ThreadPoolExecutor(_AT_ONCE, "push") as pool:
            for push, answer in zip(pushes, pool.map(_post, pushes, signers), strict=True):
                _record(push, answer)


def failures() -> QuerySet[Subscription]:
    """Those whose last push failed, the latest first."""
    return Subscription.objects.filter(failures__gt=0).order_by("-failed_at")


def _unpushed(subscription: object) -> Messages:
    now = timezone.now()
    done = Pushed.objects.filter(subscription=subscription, message=OuterRef("pk"))  # type: ignore[misc]
    recent = Message.objects.unread().filter(at__range=(now - kinds.LONGEST_PUSH, now - GRACE))
    return recent.exclude(Exists(done))


def _with_something_to_send() -> QuerySet[Subscription]:
    now = timezone.now()
    playing = Q(device__playing=True, device__player__is_active=True)
    ready = Subscription.objects.filter(playing | Q(token__player__is_active=True))
    ready = ready.filter(ready_at__lte=now).alias(owner=Coalesce("device__player", "token__player"))
    waiting = _unpushed(OuterRef(OuterRef("pk"))).filter(
        player=OuterRef("owner"), at__gte=OuterRef("made")
    )
    due = Q(Exists(waiting), quiet_until__lte=now) | Q(Exists(waiting.filter(awaited=True)))
    # Those that have been failing go last, so that they keep nobody else waiting.
    in_turn = ready.filter(due).order_by("failures", "ready_at")
    return in_turn.select_related("device__player", "token__player")


def _hold(subscription: Subscription) -> bool:
    as_read = _row(subscription).filter(ready_at=subscription.ready_at)
    return bool(as_read.update(ready_at=timezone.now() + HELD_FOR))


def _next_for(subscription: Subscription) -> _Push | None:
    """Lets go of the subscription if there is nothing to send now."""
    now, zone, player = timezone.now(), subscription.zone, subscription.player
    local = now.astimezone(zone)
    today = subscription.pushed.filter(sent=True, at__gte=local.replace(hour=0, minute=0, second=0))
    if today.count() >= MOST_A_DAY:
        _row(subscription).update(ready_at=next_time(0, zone))
        return None
    waiting = _unpushed(subscription).filter(player=player, at__gte=subscription.made)
    if not MORNING <= local.hour < NIGHTFALL:
        _row(subscription).update(quiet_until=next_time(MORNING, zone))
        waiting = waiting.filter(awaited=True)
    for message in waiting.order_by("-awaited", "id"):
        with translation.override(subscription.language):
            notes = kinds.notes(player, [message])
        if notes and (seconds := int((_last_moment(notes[0]) - now).total_seconds())) > 0:
            return _Push(subscription, notes[0], seconds)
        _done(subscription, message, sent=False)
    _row(subscription).update(ready_at=timezone.now())
    return None


def _last_moment(note: Note) -> datetime:
    stale = note.message.at + note.kind.push_for
    return min(stale, note.message.until or stale)


def _post(push: _Push, signer: Vapid) -> wire.Answer:
    to, note, message = push.subscription, push.note, push.note.message
    # A later message about the same thing replaces this one. The secret hides what that thing is.
    topic = digest(f"{to.auth} {message.to_play or (message.kind, message.about)}")[:32]
    text = {"text": _shortened(note.text), "url": note.url, "topic": topic}
    plain = json.dumps(text, ensure_ascii=False).encode()
    body = wire.encrypt(plain, to.p256dh, to.auth, wire.new_key())
    urgency = "high" if message.awaited else "normal"
    headers = {"TTL": str(push.seconds_to_live), "Topic": topic, "Urgency": urgency}
    return wire.post(to.endpoint, body, headers, signer, subscriptions.contact())


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _record(push: _Push, answer: wire.Answer) -> None:
    subscription, now = push.subscription, timezone.now()
    row, worked = _row(subscription), 200 <= answer.status < 300
    failed = {"failures": subscription.failures + 1, "error": answer.error[:200], "failed_at": now}
    if answer.status in (404, 410):
        row.delete()
    elif answer.status in (0, 429) or answer.status >= 500:
        asked = timedelta(seconds=min(max(answer.retry_after, 0), 30 * 24 * 3600))
        wait = max(asked, _FIRST_RETRY * 2 ** min(subscription.failures, 6))
        row.update(ready_at=now + wait, **failed)
        if not answer.status:
            # Or each of its subscriptions in turn would keep the others waiting for a time-out.
            same = Subscription.objects.filter(
                endpoint__startswith=f"https://{subscription.service}/"
            )
            same.filter(ready_at__lte=now).update(ready_at=now + _FIRST_RETRY)
    else:
        _done(subscription, push.note.message, sent=worked)
        row.update(ready_at=now, **({"failures": 0, "error": ""} if worked else failed))


def _done(subscription: Subscription, message: Message, *, sent: bool) -> None:
    with transaction.atomic():
        # They may have signed out meanwhile.
        if _row(subscription).select_for_update().first():
            done = Pushed(subscription=subscription, message=message.pk, sent=sent)
            Pushed.objects.bulk_create([done], ignore_conflicts=True)


def _row(subscription: Subscription) -> QuerySet[Subscription]:
    return Subscription.objects.filter(pk=subscription.pk)
