"""Everything the engine refuses, each with a code for programs and a sentence for players."""

from golfengine.phrases import fill


class GolfError(ValueError):
    code = "error"

    def __init__(self, sentence: str = "", /, **values: object) -> None:
        """The sentence is kept apart from its values, so that it can be translated."""
        super().__init__(fill(sentence, values))
        self.sentence = sentence
        self.values = values


class BadInput(GolfError):
    """Text that does not spell a deal number, a move or a board."""

    code = "bad_input"


class IllegalMove(GolfError):
    """A well-formed move that the position or the undo policy does not allow."""

    code = "illegal_move"


class NotAdjacent(IllegalMove):
    code = "not_adjacent"


class EmptyColumn(IllegalMove):
    code = "empty_column"


class EmptyStock(IllegalMove):
    code = "empty_stock"


class HandOver(IllegalMove):
    code = "hand_over"


class CannotUndo(IllegalMove):
    code = "cannot_undo"


class CannotRedo(IllegalMove):
    code = "cannot_redo"


class RoundFinished(IllegalMove):
    code = "finished"
