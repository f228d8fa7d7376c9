"""The messages of a hand socket. docs/api.md describes them."""

from typing import Annotated, Any, Literal

import msgspec

from common.errors import Refusal
from golfengine import Round
from golfengine.game.hand import REDO, UNDO
from golfengine.game.position import COLUMNS, DRAW
from golfengine.game.round import FINISH

_LETTERS = {"draw": DRAW, "undo": UNDO, "redo": REDO, "finish": FINISH}


class Action(msgspec.Struct, frozen=True):
    seq: int
    action: Literal["play", "draw", "undo", "redo", "finish"]
    column: Annotated[int, msgspec.Meta(ge=1, le=COLUMNS)] | None = None
    key: str | None = None

    @property
    def letter(self) -> str:
        """The action as the round's log spells it."""
        return _LETTERS.get(self.action) or str(self.column)


_decoder = msgspec.json.Decoder(Action)


def parse(text: str | None) -> Action:
    if text is None:
        raise Refusal("bad_message", "Send JSON as text, not as a binary message.")
    try:
        action = _decoder.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("bad_message", f"That message is not an action: {error}.") from None
    if action.action == "play" and action.column is None:
        raise Refusal("bad_message", f"A play needs a column from 1 to {COLUMNS}.")
    return action


def position_key(round_: Round) -> str:
    """Plain enough for a browser to work out for a play that it has not had answered yet."""
    position = round_.hand.position
    heights = "".join([str(len(column)) for column in position.columns])
    return f"{round_.hole}:{heights}:{position.waste}:{len(position.stock)}"


def visible(round_: Round) -> dict[str, Any]:
    """All that a player may know of a round. The stock leaves here only as a count."""
    hand, position = round_.hand, round_.hand.position
    return {
        "hole": round_.hole,
        "columns": position.columns,
        "waste": position.waste,
        "stock": len(position.stock),
        "score": position.score,
        "over": position.over,
        "can_undo": hand.can_undo,
        "can_redo": hand.can_redo,
        "run": len(hand.line) - hand.line.rfind(DRAW) - 1,
        "scores": round_.scores,
        "finished": round_.finished,
        "key": position_key(round_),
    }


def refused(refusal: Refusal, state: dict[str, Any]) -> dict[str, Any]:
    return {"type": "refused", "code": refusal.code, "message": refusal.message, "state": state}


def encode(message: dict[str, Any]) -> str:
    return msgspec.json.encode(message).decode()
