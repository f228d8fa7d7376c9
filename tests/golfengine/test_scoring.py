import pytest

from golfengine.scoring.par import mark, par_text, points, to_par


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (10, 35, (0, "double-square")),
        (7, 9, (1, "square")),
        (4, 6, (2, "plain")),
        (1, 3, (3, "circle")),
        (-2, 0, (4, "double-circle")),
        (-16, -3, (5, "double-circle")),
    ],
)
def test_every_score_in_a_band_earns_its_points_and_mark(low, high, expected):
    assert {(points(score), mark(score)) for score in range(low, high + 1)} == {expected}


@pytest.mark.parametrize(
    ("scores", "text"), [([4, 4, 4], "-3"), ([0], "-5"), ([], "E"), ([5] * 9, "E"), ([7], "+2")]
)
def test_to_par_counts_only_the_holes_finished(scores, text):
    assert par_text(to_par(scores)) == text
