"""Charts as Vega-Lite specifications. This needs the `plots` extra.

Every chart has the same fields, and users' words are only ever their values, so Vega never reads
a dot or a bracket in one as a path.
"""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import altair as alt

from pinochle_sim._present.chart_process import Spec
from pinochle_sim._present.document import Chart, Point

WIDE, NARROW = 720, 340
"""In pixels. Shrinking a chart would shrink its text, so a phone gets a drawing of its own."""

_INK, _MUTED, _GRID = "#1f2430", "#5b6270", "#e7e8ea"
# They differ in lightness as well as hue, for readers who confuse some colours.
_COLOURS = ("#1f5fa8", "#e08a1e", "#1b8a6b", "#8c2f5c", "#6fb3e0")
_FONT, _FONT_SIZE, _LETTER_WIDTH = "Helvetica, Arial, sans-serif", 12, 6.5
_ROW, _ROW_A_SERIES, _DODGE = 20, 9, 5
_KEY_WIDTH, _LABELS_SHARE = 22, 0.42
_MOST_DOTS, _MOST_TICKS = 40, 11
_MARGIN = 16
_MOSTLY = 0.75
"""A rate above this is drawn against the whole scale, so that a gridline stands over it."""
_ROOM_FOR_AXIS = 100
_LABELS = {"labelFontSize": _FONT_SIZE, "labelColor": _MUTED}
_CONFIG = {
    "aria": False,  # The table under a chart serves a screen reader better.
    "background": "white",
    "font": _FONT,
    "view": {"stroke": None},
    "axis": {
        **_LABELS,
        **{"titleFontSize": _FONT_SIZE, "titleColor": _INK, "titleFontWeight": "normal"},
        **{
            "gridColor": _GRID,
            "domain": False,
            "ticks": False,
            "labelPadding": 7,
            "titlePadding": 10,
        },
    },
    "legend": {**_LABELS, "orient": "top", "labelLimit": 0, "symbolOpacity": 1},
}


def on_page(chart: Chart, width: int) -> Spec:
    """A chart for the page, which has the title and the caption in its own text."""
    return _spec(_Drawing(chart, width).layers(), width, padding=2)


def picture(charts: Sequence[Chart], context: Sequence[str]) -> Spec:
    """Charts that explain themselves, one under another, and read on a page of any colour."""
    first, *others = (
        _Drawing(chart, WIDE).layers().properties(title=_title(chart, [] if at else context))
        for at, chart in enumerate(charts)
    )
    if not others:
        return _spec(first, WIDE, _MARGIN)
    each = (layers.properties(width=WIDE - _ROOM_FOR_AXIS) for layers in (first, *others))
    stacked = alt.vconcat(*each, spacing=2 * _MARGIN).resolve_scale(
        color="independent", yOffset="independent"
    )
    return stacked.to_dict(validate=False) | {"padding": _MARGIN, "config": _CONFIG}  # type: ignore[no-any-return]


def _title(chart: Chart, context: Sequence[str]) -> Any:
    letters, lines = int(WIDE / _LETTER_WIDTH), [*context, chart.caption]
    return alt.TitleParams(
        _printable(chart.title),
        subtitle=[part for line in lines for part in textwrap.wrap(_printable(line), letters)],
        anchor="start",
        frame="bounds",
        offset=16,
        color=_INK,
        fontSize=17,
        subtitleColor=_MUTED,
        subtitleFontSize=_FONT_SIZE,
        subtitleLineHeight=17,
        subtitlePadding=8,
    )


def _spec(layers: Any, width: int, padding: int) -> Spec:
    spec: Spec = layers.to_dict(validate=False) | {
        "width": width,
        "padding": padding,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "config": _CONFIG,
    }
    return spec


def _printable(text: str) -> str:
    """XML has no way to write a control character, or a byte of a file name that was not text."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)


def _shortened(pixels: float) -> str:
    """An expression that cuts a long label in the middle, since paths differ at their ends."""
    return f"truncate(datum.label, {int(pixels / _LETTER_WIDTH)}, 'center')"


class _Drawing:
    """Levels that are numbers run along a curve. Levels that are words each get a row."""

    def __init__(self, chart: Chart, width: int) -> None:
        self._chart, self._width = chart, width
        self._points = chart.drawn
        self._series = list(dict.fromkeys(_printable(point.series) for point in self._points))
        self._places = sorted({point.x for point in self._points if point.x is not None})
        self._is_dense = len(self._places) > _MOST_DOTS
        self._low, self._high = self._extent()

    def layers(self) -> Any:
        data = alt.InlineData([self._datum(point) for point in self._points])
        base = alt.Chart(data).encode(color=self._colour())
        return self._curve(base) if self._places else self._rows(base)

    def _extent(self) -> tuple[float, float]:
        chart, even = self._chart, self._chart.measure.even
        found = [value for p in self._points for value in (*p.estimate, p.exact, even)]
        values = [value for value in found if value is not None and math.isfinite(value)]
        if chart.scale == "diagonal" or (chart.scale == "from zero" and max(values) > _MOSTLY):
            return 0, 1
        if chart.scale == "log":
            return 10 ** math.floor(math.log10(min(filter(None, values)) / 2)), 1
        low, high = 0 if chart.scale == "from zero" else min(values), max(values)
        room = (high - low) / 12 or (0.1 if chart.measure.rate else 1)
        if chart.measure.rate and even != 0:  # A difference of two rates may be below zero.
            return max(low - room, 0), min(high + room, 1)
        return low - room, high + room

    def _datum(self, point: Point) -> dict[str, Any]:
        """An interval with no end runs to the edge. So does one from zero, on a log scale."""
        value, low, high = point.estimate
        return {
            "level": _printable(point.level),
            "series": _printable(point.series),
            "x": None if point.x is None else point.x + self._dodge(point),
            "value": value if value >= self._low else None,
            "low": max(low, self._low),
            "high": min(high, self._high),
            "exact": point.exact,
        }

    def _dodge(self, point: Point) -> float:
        """Series stand a few pixels apart, or the last would hide any that agree with it."""
        if self._chart.by_chance or self._is_dense:
            return 0
        turn = self._series.index(_printable(point.series)) - (len(self._series) - 1) / 2
        return turn * _DODGE * (self._places[-1] - self._places[0]) / self._width

    def _colour(self) -> Any:
        if len(self._series) == 1:
            return alt.value(_COLOURS[0])
        # It starts where the plot does, to the right of the labels.
        labels = ["100.0%"] if self._places else [p.level for p in self._points]
        taken = min(max(map(len, labels)) * _LETTER_WIDTH, self._width * _LABELS_SHARE)
        room = self._width - taken - _MARGIN
        entries = [len(name) * _LETTER_WIDTH + _KEY_WIDTH for name in self._series]
        columns = len(entries) if sum(entries) <= room else max(int(room / max(entries)), 1)
        legend = alt.Legend(title=None, columns=columns, labelExpr=_shortened(room - _KEY_WIDTH))
        scale = alt.Scale(domain=self._series, range=list(_COLOURS))
        return alt.Color("series:N", scale=scale, legend=legend)

    def _measured(self, channel: Any, field: str) -> Any:
        """The axis of the estimates. Layers share it only if they describe it alike."""
        measure, ticks = self._chart.measure, 6 if self._width == WIDE or channel is alt.Y else 4
        axis: dict[str, Any] = {"tickCount": ticks, "format": "~%" if measure.rate else ",~f"}
        scale: dict[str, Any] = {"domain": [self._low, self._high], "nice": False, "zero": False}
        if self._chart.scale == "log":
            decades = -round(math.log10(self._low))
            powers = range(0, decades + 1, math.ceil(decades / ticks))
            scale["type"] = "log"
            axis = {"values": [10.0**-power for power in powers], "format": ".12~%"}
        title = f"{measure.title} (log scale)" if self._chart.scale == "log" else measure.title
        return channel(f"{field}:Q", title=title, scale=scale, axis=axis)

    def _reference(self, channel: Any) -> list[Any]:
        """A dashed line where there would be no difference."""
        style: dict[str, Any] = {"color": _MUTED, "strokeDash": [4, 3], "strokeWidth": 1}
        even, measured = self._chart.measure.even, self._measured(channel, "at")
        if self._chart.scale == "diagonal":
            line = alt.Chart(alt.InlineData([{"at": 0}, {"at": 1}])).mark_line(**style)
            return [line.encode(self._along("at"), measured)]
        rule = alt.Chart(alt.InlineData([{"at": even}])).mark_rule(**style)
        return [] if even is None else [rule.encode(measured)]

    def _along(self, field: str) -> Any:
        scale: dict[str, Any] = {"zero": False, "nice": False, "padding": 14}
        axis: dict[str, Any] = {"grid": False, "tickCount": self._width // 70, "format": "d"}
        if self._chart.by_chance:
            scale, axis = {"domain": [0, 1]}, {"tickCount": 5, "format": "%"}
        elif len(self._places) <= _MOST_TICKS and all(x % 1 == 0 for x in self._places):
            axis |= {"values": self._places, "tickCount": _MOST_TICKS}
        elif self._places[-1] - self._places[0] < _MOST_TICKS and any(x % 1 for x in self._places):
            axis["format"] = "~g"
        return alt.X(f"{field}:Q", title=self._chart.by, scale=scale, axis=axis)

    def _curve(self, base: Any) -> Any:
        base = base.encode(x=self._along("x"))
        value = {"y": self._measured(alt.Y, "value")}
        interval = {"y": self._measured(alt.Y, "low"), "y2": "high:Q"}
        if self._is_dense:
            marks = [
                base.mark_area(opacity=0.2).encode(**interval),
                base.mark_line(strokeWidth=1.5).encode(**value),
            ]
        else:
            marks = [
                base.mark_line(strokeWidth=1.5, opacity=0.35).encode(**value),
                base.mark_rule(strokeWidth=1.5).encode(**interval),
                base.mark_circle(size=30, opacity=1).encode(**value),
            ]
        height = 130 + self._width // 5
        height = height * 4 // 3 if self._chart.scale == "diagonal" else height
        return alt.layer(*self._reference(alt.Y), *marks).properties(height=height)

    def _rows(self, base: Any) -> Any:
        levels = list(dict.fromkeys(_printable(point.level) for point in self._points))
        axis = alt.Axis(
            labelExpr=_shortened(self._width * _LABELS_SHARE),
            labelLimit=0,
            labelColor=_INK,
            grid=True,
            tickBand="extent",
        )
        bands = alt.Scale(type="band", domain=levels, paddingInner=0, paddingOuter=0)
        is_yes_or_no = {*levels} <= {"true", "false"}
        level = alt.Y(
            "level:N",
            title=_printable(self._chart.by) if is_yes_or_no else None,
            scale=bands,
            axis=axis,
        )
        within = alt.Scale(domain=self._series, paddingOuter=0.8)
        base = base.encode(y=level, yOffset=alt.YOffset("series:N", scale=within))
        marks = [
            base.mark_rule(strokeWidth=1.5).encode(x=self._measured(alt.X, "low"), x2="high:Q"),
            base.mark_circle(size=42, opacity=1).encode(x=self._measured(alt.X, "value")),
        ]
        if self._points[0].exact is not None:
            marks = self._beside_exact(base, marks)
        height = len(levels) * (_ROW + _ROW_A_SERIES * len(self._series))
        return alt.layer(*self._reference(alt.X), *marks).properties(height=height)

    def _beside_exact(self, base: Any, marks: list[Any]) -> list[Any]:
        names = seen, exact = "As dealt", "Exact odds"
        key = alt.Scale(domain=list(names), range=list(_COLOURS))
        ring = base.mark_point(size=150, strokeWidth=1.5, opacity=1)
        return [
            ring.encode(x=self._measured(alt.X, "exact"), color=alt.ColorDatum(exact, scale=key)),
            *(mark.encode(color=alt.ColorDatum(seen, scale=key)) for mark in marks),
        ]
