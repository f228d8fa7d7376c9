"""The seeded draw of a knockout."""

SIZES = range(2, 129)


def round_count(players: int) -> int:
    return (players - 1).bit_length()


def draw(players: int) -> list[tuple[int, int | None]]:
    """Round 1's pairs of seeds, from the top of the bracket. None is a bye."""
    order = [1]
    for _ in range(round_count(players)):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    pairs = zip(order[::2], order[1::2], strict=True)
    return [(high, low if low <= players else None) for high, low in pairs]
