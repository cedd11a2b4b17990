"""Labelled accelerometer traces: `t,x,y,z,truth` at 50 Hz, in m/s²."""

import csv
import math
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

# Clockwise. The other labels are "flat", and "any" where no orientation is the right one.
ORIENTATIONS = ("normal", "left-up", "bottom-up", "right-up")
RATE = 50
GRAVITY = 9.81
# Samples dropped for each further play, so that no phase of polling is favoured.
SKIP = 9

Vector = tuple[float, float, float]


class TraceError(Exception):
    """A file is no labelled trace."""


class Stretch(NamedTuple):
    label: str
    start: float
    end: float


class Trace(NamedTuple):
    samples: list[Vector]
    labels: list[str]

    def stretches(self) -> list[Stretch]:
        """The runs of equal labels."""
        result, start = [], 0
        for label, run in groupby(self.labels):
            end = start + len(list(run))
            result.append(Stretch(label, start / RATE, end / RATE))
            start = end
        return result

    def plays(self) -> Iterator["Trace"]:
        """The trace four times, each a further quarter turn on and starting a little later."""
        successor = dict(zip(ORIENTATIONS, ORIENTATIONS[1:] + ORIENTATIONS[:1], strict=True))
        play = self
        for _ in ORIENTATIONS:
            yield play
            play = Trace(
                [(-y, x, z) for x, y, z in play.samples[SKIP:]],
                [successor.get(label, label) for label in play.labels[SKIP:]],
            )

    def measured_at(self, rate: float) -> "Trace":
        """As a chip that measures `rate` times a second shows it: each measurement stays until the next."""
        numbers = (int(index * rate / RATE + 1e-9) for index in range(len(self.samples)))
        return Trace(
            [self.samples[math.ceil(number * RATE / rate - 1e-9)] for number in numbers], self.labels
        )

    def unlabelled_text(self) -> str:
        rows = (f"{index / RATE:.2f},{x},{y},{z}\n" for index, (x, y, z) in enumerate(self.samples))
        return "t,x,y,z\n" + "".join(rows)


def load(path: Path) -> Trace:
    trace = Trace([], [])
    origin = None
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.reader(file)
        try:
            if [name.strip().lower() for name in next(rows, [])] != ["t", "x", "y", "z", "truth"]:
                raise ValueError("the header must be t,x,y,z,truth")
            for *numbers, label in filter(None, rows):
                t, x, y, z = map(float, numbers)
                origin = t if origin is None else origin
                if not math.isfinite(x + y + z):
                    raise ValueError("a value is not finite")
                if not abs((t - origin) * RATE - len(trace.samples)) < 0.5:
                    raise ValueError(f"the rows must come at {RATE} Hz")
                if label.strip() not in (*ORIENTATIONS, "flat", "any"):
                    raise ValueError(f"{label!r} is not an orientation, flat or any")
                trace.samples.append((x, y, z))
                trace.labels.append(label.strip())
        except (ValueError, csv.Error) as error:
            raise TraceError(f"{path}:{rows.line_num}: {error}") from error
    if len(trace.samples) < RATE:
        raise TraceError(f"{path}: it is shorter than a second")
    return trace


def up(roll: float, lean: float) -> Vector:
    """The unit reading at rest, for a roll clockwise from normal and a lean back from upright, in degrees."""
    roll, lean = math.radians(roll), math.radians(lean)
    return math.sin(roll) * math.cos(lean), -math.cos(roll) * math.cos(lean), math.sin(lean)


def least_jerk(part: float) -> float:
    """How much of a movement a hand has made after that part of its time."""
    part = min(max(part, 0), 1)
    return part**3 * (10 - 15 * part + 6 * part**2)
