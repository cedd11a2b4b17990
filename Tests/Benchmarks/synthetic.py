"""Makes seeded traces of a tablet that is turned, walked with, knocked, put down and fumbled with."""

import math
import random
import statistics
from collections.abc import Callable, Iterator
from itertools import groupby

from Benchmarks.traces import GRAVITY, ORIENTATIONS, RATE, Trace, least_jerk, up

SECONDS = 120
SEEDS = 3
# Metres from the centre of a turn to the chip, along the panel's y axis.
LEVER_ARM = 0.06


class Script:
    """A device's attitude over time, and the pushes on it, built up one movement after another."""

    def __init__(self, seed: str) -> None:
        self.chance = random.Random(seed)
        self.rolls, self.leans, self.pushes = [0.0], [35.0], [0.0]
        # The quarter turns that the holder means.
        self.quarter = 0
        # The samples that the chip gets wrong.
        self.strays: set[int] = set()

    def move(self, seconds: float, roll: float | None = None, lean: float | None = None) -> None:
        """With neither angle given, it holds still."""
        steps = round(seconds * RATE)
        for angles, target in ((self.rolls, roll), (self.leans, lean)):
            start = angles[-1]
            change = 0 if target is None else target - start
            angles += [start + change * least_jerk((step + 1) / steps) for step in range(steps)]
        self.pushes += [0.0] * steps

    def rest(self) -> None:
        self.move(self.chance.uniform(2, 5))

    def shove(self, strength: float, seconds: float) -> None:
        """Pushes it sideways and stops it again."""
        steps = round(seconds * RATE)
        self.move(seconds)
        self.pushes[-steps:] = [strength * math.sin(2 * math.pi * step / steps) for step in range(steps)]

    def trace(self, gait: float) -> Trace:
        """What a chip with offsets and noise reads. `gait` is the footsteps' amplitude, in m/s²."""
        chance, samples = self.chance, []
        offsets = [chance.gauss(0, 0.15) for _ in range(3)]
        cadence = 2 * math.pi * chance.uniform(1.6, 2)
        padded = [math.radians(roll) for roll in (self.rolls[0], *self.rolls, self.rolls[-1])]
        for index, (roll, lean, push) in enumerate(zip(self.rolls, self.leans, self.pushes, strict=True)):
            t, in_hand = index / RATE, abs(lean) < 90
            before, now, after = padded[index : index + 3]
            speed, spin = (after - before) * RATE / 2, (after - 2 * now + before) * RATE**2
            x, y, z = up(roll + in_hand * 2 * math.sin(1.9 * t), lean + in_hand * 2 * math.sin(1.3 * t))
            if index in self.strays:
                x, y = -y, x
            weight = GRAVITY + gait * math.sin(cadence * t)
            sway = gait / 2 * math.sin(cadence * t / 2)
            exact = (
                x * weight + sway * math.cos(now) + push + LEVER_ARM * spin,
                y * weight + sway * math.sin(now) - LEVER_ARM * speed**2,
                z * weight,
            )
            noise = 0.12 if in_hand else 0.03
            x, y, z = (round(a + b + chance.gauss(0, noise), 3) for a, b in zip(exact, offsets, strict=True))
            samples.append((x, y, z))
        return Trace(samples, list(self._labels()))

    def _labels(self) -> Iterator[str]:
        """A visit to an orientation is a hold from when its next 1.5 s average within 22.5 degrees."""

        def place(pose: tuple[float, float]) -> str:
            roll, lean = pose
            if abs(lean) > 75:
                return "flat"
            return ORIENTATIONS[round(roll / 90) % 4] if -25 <= lean <= 70 else "any"

        span = round(1.5 * RATE)
        for label, poses in groupby(zip(self.rolls, self.leans, strict=True), key=place):
            offsets = [(roll + 45) % 90 - 45 for roll, _ in poses]
            starts = (
                index
                for index in range(len(offsets) - span)
                if label == "flat" or abs(statistics.fmean(offsets[index : index + span])) <= 22.5
            )
            start = next(starts, len(offsets))
            yield from ["any"] * start + [label] * (len(offsets) - start)


def turn(script: Script) -> None:
    chance = script.chance
    script.quarter += chance.choice((-1, 1)) * (2 if chance.random() < 1 / 8 else 1)
    script.move(chance.uniform(0.3, 1.2), 90 * script.quarter + chance.uniform(-8, 8), chance.uniform(0, 62))


def disturb(script: Script) -> None:
    """A knock, a shove, or a tip of the wrist and back."""
    chance = script.chance
    side = chance.choice((-1, 1))
    match chance.randrange(3):
        case 0:
            script.shove(side * chance.uniform(10, 30), 0.12)
        case 1:
            script.shove(side * chance.uniform(4, 10), chance.uniform(0.3, 0.7))
        case _:
            script.move(0.3, side * chance.uniform(30, 60))
            script.move(0.3, 0)


def put_down_and_pick_up(script: Script) -> None:
    script.move(1, lean=90)
    script.rest()
    script.shove(script.chance.uniform(2, 7), 0.5)
    script.rest()
    script.quarter += script.chance.choice((-1, 0, 1))
    script.move(1, 90 * script.quarter, script.chance.uniform(10, 55))


def linger_on_a_diagonal(script: Script) -> None:
    script.move(1, script.chance.choice((-1, 1)) * script.chance.uniform(36, 54))
    script.rest()
    script.move(1, 0)


def slow_half_turn(script: Script) -> None:
    """One in two stalls near the middle, for a change of grip."""
    chance = script.chance
    side = chance.choice((-1, 1))
    if chance.random() < 1 / 2:
        script.move(chance.uniform(0.5, 1), 90 * script.quarter + side * chance.uniform(65, 115))
        script.move(chance.uniform(0.1, 0.4))
        seconds = chance.uniform(0.5, 1)
    else:
        seconds = chance.uniform(1.2, 2.5)
    script.quarter += 2 * side
    script.move(seconds, 90 * script.quarter, chance.uniform(5, 50))


def flip(script: Script) -> None:
    """Laid down, turned over sideways onto its face, turned back and picked up."""
    chance = script.chance
    script.move(1, lean=90)
    script.move(2, chance.choice((-90, 90)))
    for lean in (-90, 90):
        script.move(chance.uniform(0.6, 1.6), lean=lean)
        script.rest()
    script.move(2, 0)
    script.move(1, lean=35)


def waver(script: Script) -> None:
    """Tipped past the diagonal, and straight back."""
    chance = script.chance
    script.move(chance.uniform(0.4, 0.9), chance.choice((-1, 1)) * chance.uniform(55, 80))
    script.move(chance.uniform(0.4, 0.9), 0)


def stray_reading(script: Script) -> None:
    """For a tenth of a second the chip is a quarter turn out: one measurement at 10 Hz."""
    script.strays.update(range(len(script.rolls), len(script.rolls) + RATE // 10))


# Each scene has the episode that is repeated, and the gait.
Scenes = dict[str, tuple[Callable[[Script], None], float]]
ORDINARY: Scenes = {
    "turn": (turn, 0),
    "walk-turn": (turn, 1.5),
    "disturb": (disturb, 0),
    "table": (put_down_and_pick_up, 0),
    "diagonal": (linger_on_a_diagonal, 0),
    "walk-diagonal": (linger_on_a_diagonal, 1.5),
}
AWKWARD: Scenes = {
    "half-turn": (slow_half_turn, 0),
    "flip": (flip, 0),
    "waver": (waver, 0),
    "stray": (stray_reading, 0),
}


def traces(scenes: Scenes) -> Iterator[Trace]:
    for name, (episode, gait) in scenes.items():
        for seed in range(SEEDS):
            script = Script(f"{name} {seed}")
            script.rest()
            while len(script.rolls) < SECONDS * RATE:
                episode(script)
                script.rest()
            yield script.trace(gait)
