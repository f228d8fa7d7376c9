"""The hand socket: one answer to each message, in order, after the action is stored."""

from collections.abc import Collection
from typing import Any

from django.db import Error as DatabaseError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.errors import NotFound, Refusal
from common.prepared import Prepared
from courses.models import Scorecard
from live import close_codes, sockets
from play import progress, protocol
from play.seat import Seat, own_card


def _owners(claims: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    return set(_owned([card for _player, card in claims]))


@Prepared
def _owned(cards: list[int]) -> QuerySet[Scorecard, tuple[int, int]]:
    return Scorecard.objects.filter(pk__in=cards).exclude(player=None).values_list("player", "pk")


class HandSocket(sockets.GuardedSocket):
    """Its route is in `clubs.tablets.sockets`, which lets in tablets as well as players."""

    permit = _owners

    def load(self, **route: Any) -> int:
        assert self.login, "a socket with a permit is refused without a login"
        self.seat = Seat(own_card(route["card_id"], self.login.player_id), self.login.player_id)
        return self.seat.card

    async def opened(self) -> None:
        self.while_open.enter_context(progress.attending(self.seat.competition, self.seat.owner))
        await self._send_state()

    async def received(self, text: str | None, too_fast: bool) -> None:
        refusal = None
        try:
            if too_fast:
                raise Refusal("rate_limited", _("Too many messages at once. Send that one again."))
            action = protocol.parse(text)
            await self.confirm_login()
            if not self.closed:
                await self.seat.apply(action)
        except NotFound:
            return await self.shut(close_codes.NOT_YOURS)
        except Refusal as refused:
            refusal = refused
        except DatabaseError:
            refusal = Refusal("retry", _("The server could not save that move. Send it again."))
        if refusal:
            await self.say(protocol.encode(protocol.refused(refusal, self.seat.state())))
        else:
            await self._send_state()

    async def _send_state(self) -> None:
        seat = self.seat
        answer = protocol.encode(seat.state())
        await self.say(answer)
        if seat.ranked:
            progress.publish(seat.competition, seat.owner, seat.card, answer)
