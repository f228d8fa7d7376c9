"""Charts as SVG. Each needs a table or a list beside it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from common.languages.formats import date_text

# Places are percentages of the plot, so that it stretches while its text keeps its size.
_LEFT, _RIGHT, _TOP, _BOTTOM = 0, 100, 0, 100


@dataclass(frozen=True)
class Dot:
    """`title` holds %(date)s, which the page fills with `when` in the device's own zone."""

    x: float
    y: float
    title: str
    when: datetime

    @property
    def plain_title(self) -> str:
        return self.title % {"date": _day(self.when)}


@dataclass(frozen=True)
class Line:
    points: Sequence[tuple[float, float]]
    style: str = ""


def line_chart(
    description: str,
    lines: Sequence[Line],
    ends: tuple[str, str] | tuple[datetime, datetime],
    *,
    dots: Sequence[Dot] = (),
    reference: tuple[float, str] | None = None,
    positions: bool = False,
) -> SafeString:
    """`ends` label the horizontal axis. With `positions`, first place is at the top."""
    points = [point for line in lines for point in line.points]
    heights = [y for _, y in points] + ([reference[0]] if reference else [])
    ticks = _ticks(min(heights), max(heights))
    if positions:
        ticks = [1, *(tick for tick in ticks if tick > 2)] if ticks[-1] > 2 else [1, 2]
    across = _scale(min(x for x, _ in points), max(x for x, _ in points), _LEFT + 2, _RIGHT - 2)
    up = _scale(ticks[0], ticks[-1], *((_TOP, _BOTTOM) if positions else (_BOTTOM, _TOP)))
    return _render(
        description,
        ticks=[(up(tick), tick) for tick in ticks],
        lines=[
            (line.style, " ".join(f"{across(x)},{up(y)}" for x, y in line.points)) for line in lines
        ],
        dots=[(across(dot.x), up(dot.y), dot) for dot in dots],
        labels=[_label(_LEFT, "start", ends[0]), _label(_RIGHT, "end", ends[1])],
        reference=reference and (up(reference[0]), reference[1]),
    )


def over_time(
    description: str, values: Sequence[tuple[datetime, float]], reference: tuple[int, str]
) -> SafeString:
    """Dated figures, evenly spaced."""
    title = gettext("%(date)s: %(figure)s")
    dots = [
        Dot(x, y, title.replace("%(figure)s", floatformat(y, -1)), when)
        for x, (when, y) in enumerate(values)
    ]
    line, ends = Line([(dot.x, dot.y) for dot in dots]), (dots[0].when, dots[-1].when)
    return line_chart(description, [line], ends, dots=dots, reference=reference)


def bar_chart(description: str, counts: dict[int, int], style: Callable[[int], str]) -> SafeString:
    """How often each whole number came up."""
    low, high = min(counts), max(counts)
    ticks = _ticks(0, max(counts.values()))
    across = _scale(low - 0.5, high + 0.5, _LEFT, _RIGHT)
    up = _scale(0, ticks[-1], _BOTTOM, _TOP)
    bars = [
        {
            "x": across(value - 0.42),
            "width": round(across(value + 0.42) - across(value - 0.42), 1),
            "y": up(count),
            "height": round(_BOTTOM - up(count), 1),
            "style": style(value),
        }
        for value, count in counts.items()
    ]
    marked = [value for value in range(low, high + 1) if value % 5 == 0 or high - low < 10]
    return _render(
        description,
        ticks=[(up(tick), tick) for tick in ticks],
        bars=bars,
        labels=[_label(across(value), "middle", str(value)) for value in marked],
    )


def _label(x: float, anchor: str, text: str | datetime) -> tuple[float, str, str, str]:
    if isinstance(text, datetime):
        return x, anchor, _day(text), text.isoformat()
    return x, anchor, text, ""


def _day(moment: datetime) -> str:
    return date_text(timezone.localtime(moment), "short day and year")


def _ticks(low: float, high: float) -> list[int]:
    """Round numbers that enclose the range in about four steps."""
    steps = (size * 10**power for power in range(9) for size in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4 * step)
    first, last = math.floor(low / step), math.ceil(high / step)
    return [step * index for index in range(first, max(last, first + 1) + 1)]


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    if low == high:
        return lambda _: (start + end) / 2
    return lambda value: round(start + (value - low) / (high - low) * (end - start), 1)


def _render(description: str, **parts: Any) -> SafeString:
    return render_to_string("common/chart.html", {"description": description, **parts})
