"""The detectors to compare: Upright itself, and models of two published algorithms."""

import json
import math
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from Benchmarks.traces import GRAVITY, ORIENTATIONS, RATE, Trace, Vector

Report = tuple[float, str]
Reading = tuple[float, Vector]


class Outcome(NamedTuple):
    """The orientations that a detector gave, with their times, and how many samples it read."""

    reports: list[Report]
    reads: int


Detector = Callable[[Trace], Outcome]


def upright(uprightctl: Path, sensitivity: str) -> Detector:
    def replay(trace: Trace) -> Outcome:
        command = [str(uprightctl), "replay", "--json", "--sensitivity", sensitivity, "/dev/stdin"]
        output = subprocess.check_output(command, input=trace.unlabelled_text(), text=True)
        *changes, total = map(json.loads, output.splitlines())
        return Outcome([(change["t"], change["orientation"]) for change in changes], total["samples_read"])

    return replay


def iio_sensor_proxy(trace: Trace) -> Outcome:
    """Version 3.9: every 700 ms, turn if exactly one of x and y is over 35 degrees from level."""
    readings, reports = _poll(trace, 0.7), []
    for t, reading in readings:
        x, y, z = (int(value * 256 / GRAVITY) for value in reading)
        x_is_steep = abs(_whole_degrees(math.atan2(x, math.hypot(y, z)))) > 35
        y_is_steep = abs(_whole_degrees(math.atan2(y, math.hypot(x, z)))) > 35
        if x_is_steep and not y_is_steep:
            reports.append((t, "left-up" if x > 0 else "right-up"))
        elif y_is_steep and not x_is_steep:
            reports.append((t, "bottom-up" if y > 0 else "normal"))
    return Outcome(reports, len(readings))


def android(trace: Trace) -> Outcome:
    """AccelSensorJudge at 15 Hz, with all four rotations allowed and the screen never touched."""
    readings = _poll(trace, 1 / 15)
    return Outcome(list(_judge_as_android(readings)), len(readings))


def _judge_as_android(readings: list[Reading]) -> Iterator[Report]:
    steepest = (70, 65, 60, 65)
    shown, wanted_since, blocked_until, is_overhead = 0, 0.0, 0.0, False
    wanted: int | None = None
    flat_since: float | None = None
    recent: list[tuple[float, float]] = []
    for t, (x, y, z) in _low_pass(readings, 0.2):
        size = math.hypot(x, y, z)
        if size < 1:
            wanted = None
            continue
        tilt = _whole_degrees(math.asin(z / size))
        recent = [(when, angle) for when, angle in recent if t - when <= 0.3] + [(t, tilt)]
        flat_since = None if tilt < 80 else t if flat_since is None else flat_since
        if abs(size - 9.80665) > 4 or (flat_since is not None and t - flat_since >= 1):
            blocked_until = max(blocked_until, t + 0.5)
        if any(tilt - angle >= 20 for _, angle in recent):
            blocked_until = max(blocked_until, t + 0.3)
        is_overhead = tilt <= -40 or (is_overhead and tilt < -15)

        roll = _whole_degrees(math.atan2(x, -y))
        nearest = math.ceil((roll - 45) / 90) % 4
        from_shown = abs((roll - 90 * shown + 180) % 360 - 180)
        if is_overhead or not -25 <= tilt <= steepest[nearest] or 23 < from_shown < 67:
            wanted = None
        elif nearest != wanted:
            wanted, wanted_since = nearest, t
        elif t - wanted_since >= 0.04 and t >= blocked_until:
            shown = nearest
            yield t, ORIENTATIONS[shown]


def _low_pass(readings: list[Reading], seconds: float) -> Iterator[Reading]:
    last, (x, y, z) = readings[0]
    for t, (new_x, new_y, new_z) in readings[1:]:
        weight, last = (t - last) / (seconds + t - last), t
        x, y, z = x + weight * (new_x - x), y + weight * (new_y - y), z + weight * (new_z - z)
        yield t, (x, y, z)


def _poll(trace: Trace, period: float) -> list[Reading]:
    """What a timer sees: at each tick, the newest sample."""
    step = period * RATE
    ticks = range(int((len(trace.samples) - 1) / step) + 1)
    return [(tick * step / RATE, trace.samples[int(tick * step + 1e-6)]) for tick in ticks]


def _whole_degrees(radians: float) -> float:
    return math.copysign(math.floor(abs(math.degrees(radians)) + 0.5), radians)
