"""Judges a detector against a trace's labels. docs/performance.md defines the figures."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from Benchmarks.detectors import Outcome
from Benchmarks.traces import ORIENTATIONS, Stretch, Trace

# Seconds at the start of a play that are not scored.
STARTUP = 1.0
# A rotation may come this long before the hold that it belongs to.
EARLY = 1.0
# A turn that is not followed within this is missed.
DEADLINE = 3.0
# An "any" stretch of at least this length allows one rotation.
OPEN = 1.5

HEADINGS = ("missed/turns", "median ms", "p95 ms", "false/h", "wrong %", "reads/s")


@dataclass
class Score:
    """One detector's totals over many plays."""

    seconds: float = 0
    reads: int = 0
    held_seconds: float = 0
    right_seconds: float = 0
    turns: int = 0
    missed: int = 0
    false_rotations: int = 0
    latencies: list[float] = field(default_factory=list)

    def add(self, play: Trace, outcome: Outcome) -> None:
        stretches, screens = play.stretches(), screens_of(outcome)
        holds = [stretch for stretch in stretches if stretch.label in ORIENTATIONS]
        self.seconds += stretches[-1].end
        self.reads += outcome.reads
        self.false_rotations += _false_rotations(stretches, holds, screens)
        for hold in holds:
            start = max(hold.start, STARTUP)
            self.held_seconds += max(0, hold.end - start)
            for screen in _showing(hold, screens):
                self.right_seconds += max(0, min(screen.end, hold.end) - max(screen.start, start))
        for before, hold in pairwise(holds):
            if before.label != hold.label:
                self._add_turn(before, hold, _showing(hold, screens))

    def figures(self) -> tuple[str, ...]:
        """In the order of `HEADINGS`."""
        wrong = max(0, 1 - self.right_seconds / self.held_seconds) if self.held_seconds else None
        return (
            f"{self.missed}/{self.turns}",
            self._latency(0.5),
            self._latency(0.95),
            f"{self.false_rotations / self.seconds * 3600:.1f}",
            "-" if wrong is None else f"{100 * wrong:.2f}",
            f"{self.reads / self.seconds:.2f}",
        )

    def _add_turn(self, before: Stretch, hold: Stretch, right: list[Stretch]) -> None:
        self.turns += 1
        if not right or right[0].start - hold.start > DEADLINE:
            self.missed += 1
        # A screen that never left earns no latency.
        elif right[0].start > before.start:
            self.latencies.append(max(0, right[0].start - hold.start))

    def _latency(self, share: float) -> str:
        ordered = sorted(self.latencies)
        return f"{1000 * ordered[math.ceil(share * len(ordered)) - 1]:.0f}" if ordered else "-"


def screens_of(outcome: Outcome) -> list[Stretch]:
    """What the screen showed, starting from normal."""
    reports = [(0.0, "normal"), *outcome.reports]
    changes = [next(same) for _, same in groupby(reports, key=lambda report: report[1])]
    return [Stretch(name, start, end) for (start, name), (end, _) in pairwise([*changes, (math.inf, "")])]


def _showing(hold: Stretch, screens: list[Stretch]) -> list[Stretch]:
    return [s for s in screens if s.label == hold.label and s.end > hold.start and s.start < hold.end]


def _false_rotations(stretches: list[Stretch], holds: list[Stretch], screens: list[Stretch]) -> int:
    starts = [stretch.start for stretch in stretches]
    count, spent = 0, set()
    for screen in screens:
        now = stretches[bisect_right(starts, screen.start) - 1]
        horizon = min(screen.start + EARLY, screen.end)
        is_early = any(hold.label == screen.label and screen.start < hold.start < horizon for hold in holds)
        if screen.start < STARTUP or screen.label == now.label or is_early:
            continue
        count += now.label != "any" or now.end - now.start < OPEN or now in spent
        spent.add(now)
    return count
