#!/usr/bin/python3
"""Scores 'uprightctl replay --hinge' on generated use of a 360° laptop."""

import argparse
import json
import math
import statistics
import subprocess
import sys
import zlib
from dataclasses import dataclass, field
from itertools import groupby, product
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from Benchmarks.Hinge.physics import RATE, Trace, trace
from Benchmarks.Hinge.scenes import CLASSES

# Seconds within which a fold or an unfold must be followed.
DEADLINE = 3


@dataclass
class Score:
    seconds: float = 0
    reads: int = 0
    false_entries: int = 0
    # Seconds until each change of the truth was followed, by the new mode.
    delays: dict[str, list[float]] = field(default_factory=lambda: {"tablet": [], "laptop": []})

    def add(self, truths: list[str], changes: list[tuple[float, str]], reads: int) -> None:
        self.seconds += len(truths) / RATE
        self.reads += reads
        row, mode = 0, "laptop"
        for truth, rows in groupby(truths):
            start = row / RATE
            row += len(list(rows))
            during = [(time, shown) for time, shown in changes if start <= time < row / RATE]
            self.false_entries += sum(truth == "laptop" and shown == "tablet" for _, shown in during)
            if truth not in ("any", mode):
                before = next((shown for time, shown in reversed(changes) if time < start), "laptop")
                delays = (time - start for time, shown in [(start, before), *during] if shown == truth)
                self.delays[truth].append(next(delays, math.inf))
                mode = truth

    def __str__(self) -> str:
        folds, unfolds = self.delays["tablet"], self.delays["laptop"]
        missed = sum(delay > DEADLINE for delay in folds + unfolds)
        return (
            f"{self.seconds / 3600:.1f} h, {self.false_entries} false entries, "
            f"{missed} of {len(folds + unfolds)} changes missed,\n  median fold "
            f"{statistics.median(folds) * 1000:.0f} ms, unfold {statistics.median(unfolds) * 1000:.0f} ms, "
            f"{self.reads / self.seconds:.1f} reads a second"
        )


def replay(program: Path, played: Trace) -> tuple[list[tuple[float, str]], int]:
    """The changes of mode and the count of reads, with the further offsets taken off as by a calibration."""
    lid, base = played.offsets
    offsets = f"--lid-offset=0,0,{lid:.2f}", f"--base-offset=0,0,{base:.2f}"
    command = [str(program), "replay", "--json", "--hinge", *offsets, "-"]
    *changes, total = map(
        json.loads, subprocess.check_output(command, input=played.text, text=True).splitlines()
    )
    modes = [(change["t"], "tablet" if change["tablet_mode"] else "laptop") for change in changes]
    return modes, total["samples_read"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR", help="where uprightctl is")
    parser.add_argument(
        "seeds", type=int, nargs="*", default=range(1, 6), metavar="SEED", help="1 to 5 by default"
    )
    options = parser.parse_args()
    program = options.bin / "uprightctl"
    if not program.is_file():
        parser.error(f"there is no program {program}")
    if min(options.seeds) < 0:
        parser.error("a seed cannot be negative")
    for name, (scenes, count, offset) in CLASSES.items():
        score = Score()
        for seed, scene, number in product(options.seeds, scenes, range(count)):
            rng = np.random.default_rng([seed, zlib.crc32(f"{name}{scene.__name__}".encode()), number])
            played = trace(scene, rng, offset)
            score.add(played.truths, *replay(program, played))
        print(f"{name}: {score}", flush=True)


if __name__ == "__main__":
    main()
