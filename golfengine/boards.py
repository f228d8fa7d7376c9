"""The board format that black-hole-solver reads."""

from golfengine.position import Position


def format_board(position: Position) -> str:
    lines = [f"Talon: {' '.join(position.stock)}", f"Foundations: {position.waste}"]
    return "\n".join(lines + [" ".join(column) for column in position.columns]) + "\n"
