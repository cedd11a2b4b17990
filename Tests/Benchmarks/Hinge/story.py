"""How a 360° laptop is moved in one scene."""

from typing import Any, TypeAlias

import numpy as np

# Lint runs without numpy.
Array: TypeAlias = Any
Generator: TypeAlias = Any
Range: TypeAlias = tuple[float, float]

# Steps a second in the simulation.
FINE = 200
CHANNELS = "hinge", "pitch", "roll", "yaw", "reach", "height", "typing", "hand", "walk", "train", "knocks"


class Story:
    """Key poses joined by minimum-jerk moves.

    hinge is 0° closed and 360° folded back. pitch turns the base about the hinge, 0° being keys up, and
    roll then tips the hinge towards vertical. reach and height are in metres. The rest are strengths of
    disturbances.
    """

    def __init__(self, rng: Generator) -> None:
        self.rng, self.between, self.times = rng, rng.uniform, [0.0]
        self.poses = [dict.fromkeys(CHANNELS, 0.0) | {"hinge": rng.uniform(95, 135)}]
        self.side, self.lid_switch_works = rng.choice([-1, 1]), True

    def begin(self, **pose: float) -> None:
        self.poses[0].update(pose)

    def move(self, seconds: Range, **pose: float) -> None:
        self.times.append(self.times[-1] + self.between(*seconds))
        self.poses.append(self.poses[-1] | pose)

    def stay(self, seconds: Range, **disturbances: float) -> None:
        self.move((0.2, 0.3), **disturbances)
        self.move(seconds)

    def handle(self, seconds: Range, **pose: float) -> None:
        """A move by hand, which also lifts and swings the machine."""
        self.move((0.2, 0.4), hand=1, typing=0)
        self.move(
            seconds,
            reach=self.between(-0.15, 0.15),
            height=self.between(0, 0.25),
            yaw=self.between(-30, 30),
            **pose,
        )

    def fold(self, hinge: float, pitch: float, roll: float = 0) -> None:
        """In one sweep, or in two with a change of grip on the way."""
        now, share = self.poses[-1], self.between(0.25, 0.75)
        if self.rng.random() < 0.6:
            self.handle((1.2, 3), hinge=hinge, pitch=pitch, roll=roll)
            return
        self.handle(
            (0.8, 1.6),
            hinge=now["hinge"] + share * (hinge - now["hinge"]),
            pitch=now["pitch"] + share * (pitch - now["pitch"]),
            roll=roll + self.between(-25, 25),
        )
        self.handle((0.8, 1.6), hinge=hinge, pitch=pitch, roll=roll)

    def type(self, seconds: Range = (5, 9), hand: float = 0) -> None:
        self.stay(seconds, typing=1, hand=hand)

    def unfold(self, hand: float = 0) -> None:
        self.fold(self.between(95, 135), 0)
        self.type(hand=hand)

    def channels(self) -> tuple[Array, dict[str, Array]]:
        t = np.arange(0, self.times[-1], 1 / FINE)
        place = np.interp(t, self.times, range(len(self.times)))
        index, u = place.astype(int), place % 1
        ease = u**3 * (10 - 15 * u + 6 * u**2)
        keys = {name: np.array([pose[name] for pose in self.poses], float) for name in self.poses[0]}
        return t, {name: key[index] + ease * np.diff(key)[index] for name, key in keys.items()}
