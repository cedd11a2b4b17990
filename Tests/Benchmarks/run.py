#!/usr/bin/python3
"""Scores Upright's detector on motion traces, then measures uprightd beside iio-sensor-proxy."""

import argparse
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from Benchmarks import detectors, plot, score, synthetic, traces
from Support.programs import UMOCKDEV_PRELOAD, stock_daemon


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR", help="where uprightd and uprightctl are")
    parser.add_argument(
        "--traces", type=Path, metavar="DIR", help="score these t,x,y,z,truth files, not synthetic ones"
    )
    parser.add_argument("--only", choices=("motion", "daemons"), help="run one half")
    parser.add_argument("--sensitivity", choices=("quick", "balanced", "steady"), default="balanced")
    parser.add_argument(
        "--rate", type=float, action="append", metavar="HZ", help="the chip's rate; by default 50, 10 and 5"
    )
    parser.add_argument("--peer", type=Path, metavar="PROGRAM", help="by default, Debian's iio-sensor-proxy")
    parser.add_argument("--plot", type=Path, metavar="SVG", help="only draw one turn, into this file")
    options = parser.parse_args()
    for program in (options.bin / "uprightd", options.bin / "uprightctl", options.peer):
        if program and not program.is_file():
            parser.error(f"there is no program {program}")
    if options.traces and not any(options.traces.rglob("*.csv")):
        parser.error(f"there is no .csv file under {options.traces}")
    if not all(1 <= rate <= traces.RATE for rate in options.rate or []):
        parser.error(f"--rate must be from 1 to {traces.RATE}")
    return options


def labelled_traces(folder: Path | None) -> Iterator[tuple[str, traces.Trace]]:
    """Each with its class, which is the name of the folder that it is in."""
    if folder is None:
        classes = {"generated": synthetic.ORDINARY, "awkward": synthetic.AWKWARD}
        return ((kind, trace) for kind, scenes in classes.items() for trace in synthetic.traces(scenes))
    return ((path.parent.name, traces.load(path)) for path in sorted(folder.resolve().rglob("*.csv")))


def compare_detectors(
    rivals: Mapping[str, detectors.Detector], folder: Path | None, rates: list[float]
) -> None:
    scores: defaultdict[tuple[str, str, str], score.Score] = defaultdict(score.Score)
    for kind, trace in labelled_traces(folder):
        for rate, play in product(rates, trace.plays()):
            measured = play.measured_at(rate)
            for name, detector in rivals.items():
                scores[kind, f"{rate:g} Hz", name].add(play, detector(measured))
    rows = ((*key, *total.figures()) for key, total in scores.items())
    print_table(("traces", "chip", "detector", *score.HEADINGS), rows, labels=3)


def compare_daemons(program: Path, peer: Path) -> None:
    # Imported late, so that scoring traces needs neither umockdev nor GLib.
    from Benchmarks.daemons import measure

    print(f"Measuring {program} and {peer}. This takes about three minutes.\n", flush=True)
    ours, theirs = measure([program, peer])
    rows = (
        (key, f"{value:.2f}", f"{theirs[key]:.2f}", f"{value / theirs[key]:.2f}" if theirs[key] else "-")
        for key, value in ours.items()
    )
    print_table(("", "uprightd", "peer", "ratio"), rows, labels=1)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], labels: int) -> None:
    """The first `labels` columns are aligned to the left."""
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            cell.ljust(widths[index]) if index < labels else cell.rjust(widths[index])
            for index, cell in enumerate(line)
        )
        print("  ".join(cells))
    print(flush=True)


def main() -> None:
    options = parse_arguments()
    programs = options.bin.resolve()
    rivals = {
        "Upright": detectors.upright(programs / "uprightctl", options.sensitivity),
        "iio-sensor-proxy (model)": detectors.iio_sensor_proxy,
        "Android (model)": detectors.android,
    }
    if options.plot:
        options.plot.write_text(plot.svg(rivals), encoding="utf-8")
        return
    # A test bed works only under umockdev's preload.
    if options.only != "motion" and UMOCKDEV_PRELOAD not in os.environ.get("LD_PRELOAD", ""):
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "LD_PRELOAD": UMOCKDEV_PRELOAD})
    if options.only != "daemons":
        compare_detectors(rivals, options.traces, options.rate or [50, 10, 5])
    if options.only != "motion":
        compare_daemons(programs / "uprightd", (options.peer or stock_daemon()).resolve())


if __name__ == "__main__":
    try:
        main()
    except (traces.TraceError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"run.py: {error}")
