"""Draws one synthetic turn as SVG, with the moment at which each detector follows it."""

import math
import statistics
from collections.abc import Mapping

from Benchmarks.detectors import Detector
from Benchmarks.score import screens_of
from Benchmarks.synthetic import Script
from Benchmarks.traces import RATE, Trace

LEAD_IN, TURN = 3.0, 0.6
# Seconds from the moment that the device passes 45 degrees.
START, END = -0.5, 0.7
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 680, 330, 60, 650, 80, 280
COLOURS = ("#0072b2", "#d55e00", "#007a5a")


def svg(detectors: Mapping[str, Detector]) -> str:
    script = Script("plot")
    script.move(LEAD_IN)
    script.move(TURN, roll=90)
    script.move(2)
    trace, halfway = script.trace(gait=0), LEAD_IN + TURN / 2
    points = [
        f"{_x(index / RATE - halfway)},{_y(math.degrees(math.atan2(x, -y)))}"
        for index, (x, y, _) in enumerate(trace.samples)
        if START - 1e-9 <= index / RATE - halfway <= END + 1e-9
    ]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        f' height="{HEIGHT}" font-family="sans-serif" font-size="13">',
        "<title>A quarter turn, and when each detector follows it</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        *_axes(),
        f'<polyline points="{" ".join(points)}" fill="none" stroke="#222" stroke-width="2"/>',
    ]
    moments = sorted((_moment(detector, trace) - halfway, name) for name, detector in detectors.items())
    for row, ((moment, name), colour) in enumerate(zip(moments, COLOURS, strict=True)):
        x, y = _x(moment), TOP - 18 - 20 * row
        parts.append(f'<path d="M{x} {y - 10}V{BOTTOM}" stroke="{colour}" stroke-width="2"/>')
        parts.append(_text(x - 6, y, f"{name}, {moment * 1000:.0f} ms", "end", colour))
    return "\n".join([*parts, "</svg>\n"])


def _moment(detector: Detector, trace: Trace) -> float:
    """The median over starts up to 0.7 s apart, because one start would flatter some pace of polling."""
    return statistics.median(
        screens_of(detector(Trace(trace.samples[skip:], trace.labels[skip:])))[1].start + skip / RATE
        for skip in range(35)
    )


def _axes() -> list[str]:
    parts = [
        _text(LEFT, TOP - 18, "Measured roll", "start"),
        _text((LEFT + RIGHT) / 2, HEIGHT - 10, "Milliseconds after the device passes 45°", "middle"),
    ]
    for angle in (0, 45, 90):
        parts.append(f'<path d="M{LEFT} {_y(angle)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(_text(LEFT - 8, _y(angle) + 4, f"{angle}°", "end"))
    for milliseconds in range(-400, 700, 200):
        x = _x(milliseconds / 1000)
        parts.append(f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#ddd"/>')
        parts.append(_text(x, BOTTOM + 18, str(milliseconds), "middle"))
    return parts


def _text(x: float, y: float, text: str, anchor: str, colour: str = "#444") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{colour}">{text}</text>'


def _x(seconds: float) -> int:
    return round(LEFT + (RIGHT - LEFT) * (seconds - START) / (END - START))


def _y(degrees: float) -> int:
    return round(BOTTOM - (BOTTOM - TOP) * (degrees + 10) / 110)
