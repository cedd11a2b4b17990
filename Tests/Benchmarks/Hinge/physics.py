"""Turns a scene into what a 360° laptop's two accelerometers and its lid switch report."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from Benchmarks.Hinge.story import FINE, Array, Generator, Range, Story

G = 9.80665
# Rows a second.
RATE = 50
# Degrees. Between the two modes either is right.
LAPTOP_FROM, LAPTOP_UNTIL, TABLET_FROM = 160, 190, 210
# Degrees. With the hinge this near to vertical, a change of mode is not held against a detector.
BLIND = 35


class Trace(NamedTuple):
    text: str
    # For each row: laptop, tablet or any.
    truths: list[str]
    # The lid's and the base's offsets in z beyond the usual, in m/s².
    offsets: tuple[float, float]


def turn(axis: int, degrees: Array) -> Array:
    """Rotation matrices about x, y or z."""
    radians = np.radians(np.atleast_1d(degrees))
    i, j = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.tile(np.eye(3), (len(radians), 1, 1))
    matrix[:, i, i] = matrix[:, j, j] = np.cos(radians)
    matrix[:, j, i], matrix[:, i, j] = np.sin(radians), -np.sin(radians)
    return matrix


def simulate(story: Story, rng: Generator) -> tuple[Array, ...]:
    """The times, the hinge's angle and its angle from vertical, and what ideal lid and base sensors read."""
    t, c = story.channels()

    def band(low: float, high: float) -> Array:
        hertz = np.fft.rfftfreq(1 << len(t).bit_length(), 1 / FINE)
        inside, spectrum = (low < hertz) & (hertz < high), np.zeros(len(hertz), complex)
        spectrum[inside] = np.exp(2j * np.pi * rng.random(inside.sum()))
        wave = np.fft.irfft(spectrum)[: len(t)]
        return wave / wave.std()

    def rings(per_second: float, hertz: float, seconds: float) -> Array:
        """Blows at random times, each of up to 1 and dying away."""
        blows = (rng.random(len(t)) < per_second / FINE) * rng.uniform(-1, 1, len(t))
        age = np.arange(0, 6 * seconds, 1 / FINE)
        return np.convolve(blows, np.exp(-age / seconds) * np.sin(2 * np.pi * hertz * age))[: len(t)]

    step = 2 * np.pi * rng.uniform(1.6, 2.1) * t + 0.5 * band(0.05, 0.3)
    sway = [
        c["hand"] * (1.5 * band(0.1, 1) + 0.15 * band(1, 4) + 0.015 * band(7, 11))
        + c["walk"] * (3 * np.sin(step / 2 + rng.uniform(0, 6)) + 0.8 * band(1, 4))
        + c["train"] * (0.8 * band(0.3, 2) + 0.06 * band(3, 10))
        for _ in range(3)
    ]
    push = np.stack(
        [
            c["hand"] * 0.2 * band(0.5, 6)
            + c["walk"] * (size * np.sin(step + axis) + 0.6 * band(1, 10))
            + c["train"] * (0.5 * band(0.1, 2) + 0.4 * size * band(2, 25))
            + c["knocks"] * 8 * rings(0.3, 14, 0.08)
            for axis, size in enumerate((0.8, 1.2, 2.5))
        ],
        1,
    )

    # The lid is a spring: a few tenths of a degree at 6 to 11 Hz are several m/s² at its top edge.
    spring = rng.uniform(6, 11)
    wobble = (
        0.03 * c["typing"] * rings(5, spring, 0.2)
        + 0.6 * c["knocks"] * rings(0.3, spring, 0.3)
        + (0.1 * c["train"] + 0.06 * c["walk"]) * band(spring - 1, spring + 1)
    )
    wobble *= np.clip(np.minimum(c["hinge"], 360 - c["hinge"]) / 20, 0, 1)
    tipped = turn(2, c["yaw"] + sway[2]) @ turn(1, c["roll"] + sway[1])
    base = tipped @ turn(0, 180 + c["pitch"] + sway[0])
    lid = base @ turn(0, -c["hinge"] - wobble)

    def reading(attitude: Array) -> Array:
        lever = np.array([rng.uniform(-0.12, 0.12), rng.uniform(0.02, 0.2), 0])
        place = np.stack([0 * t, c["reach"], c["height"]], 1) + attitude @ lever
        motion = np.pad(np.diff(place, 2, axis=0), ((1, 1), (0, 0)), "edge") * FINE**2
        return np.einsum("nji,nj->ni", attitude, motion + push + [0, 0, G]) * [-1, -1, 1]

    on_lid, on_base = reading(lid), reading(base)
    on_base[:, 2] += 1.5 * c["typing"] * rings(5, 35, 0.02)
    return t, c["hinge"], np.degrees(np.arccos(np.abs(tipped[:, 2, 0]).clip(0, 1))), on_lid, on_base


def chip(
    rng: Generator, t: Array, ideal: Array, rows: Array, hertz: float, offset: Range
) -> tuple[Array, float]:
    """What a cheap ±2 g chip on a clock of its own holds at each row's time, and its further offset in z."""
    period = rng.uniform(0.97, 1.03) / hertz
    width = rng.choice([2, round(FINE / hertz)])  # some chips average over their period, and some alias
    smooth = [
        np.convolve(np.pad(axis, (width - 1, 0), "edge"), np.ones(width) / width, "valid") for axis in ideal.T
    ]
    ticks = np.arange(-rng.uniform(1, 2), t[-1], period)
    values = np.stack([np.interp(ticks, t, axis) for axis in smooth], 1)
    askew = np.linalg.multi_dot([turn(axis, rng.uniform(-2, 2))[0] for axis in range(3)])
    values = values @ askew * rng.uniform(0.96, 1.04, 3) + rng.uniform(-0.8, 0.8, 3)
    further = rng.choice([-1, 1]) * rng.uniform(*offset)
    values[:, 2] += further
    values += rng.normal(0, rng.uniform(0.02, 0.12), values.shape)
    return values.clip(-2 * G, 2 * G)[np.searchsorted(ticks, rows - rng.uniform(0, 0.02)) - 1], further


def lid_switch(rng: Generator, hinge: Array) -> list[bool]:
    """A magnet with hysteresis, whose news is up to 0.5 s late."""
    closes, closed, states = rng.uniform(2, 10), False, []
    for angle in hinge:
        closed = angle < closes + 3 * closed
        states.append(closed)
    return ([False] * int(rng.integers(1, RATE // 2)) + states)[: len(hinge)]


def truths(hinge: Array, from_vertical: Array) -> Iterator[str]:
    mode, last = "any", None
    for angle, lean in zip(hinge, from_vertical, strict=True):
        limit = LAPTOP_UNTIL if mode == "laptop" else LAPTOP_FROM
        mode = "tablet" if angle >= TABLET_FROM else "laptop" if angle <= limit else "any"
        if mode != last and lean < BLIND:
            mode = "any"
        last = last if mode == "any" else mode
        yield mode


def trace(scene: Callable[[Story], None], rng: Generator, offset: Range) -> Trace:
    story = Story(rng)
    scene(story)
    t, hinge, from_vertical, *ideals = simulate(story, rng)
    rows, hinge, from_vertical = (values[:: FINE // RATE] for values in (t, hinge, from_vertical))
    hertz = rng.choice([12.5, 25, 50, 100])
    (lid, lid_offset), (base, base_offset) = (chip(rng, t, ideal, rows, hertz, offset) for ideal in ideals)
    closed = lid_switch(rng, hinge) if story.lid_switch_works else [False] * len(rows)
    lines = (
        ("%.2f," * 7 + "%d\n") % tuple(row) for row in np.column_stack([rows, lid, base, closed]).tolist()
    )
    text = "t,x,y,z,base_x,base_y,base_z,lid_closed\n" + "".join(lines)
    return Trace(text, list(truths(hinge, from_vertical)), (lid_offset, base_offset))
