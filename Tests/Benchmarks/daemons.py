"""Measures sensor daemons on a private bus, with a mocked accelerometer."""

import math
import random
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from Benchmarks.traces import GRAVITY, ORIENTATIONS, least_jerk, up
from Support.client import Client
from Support.machine import Machine
from Support.names import ORIENTATION
from Support.sensors import Accelerometer
from Support.waiting import repeating, wait_for

STARTS = 41
GET_ROUNDS = 21
GETS = 1000
TURNS = 16
TURN_SECONDS = 0.6
WATCH_SECONDS = 10

Figures = dict[str, float]


class Holder:
    """Moves the sensor as a desk or a swaying hand would, leaning back by 30 degrees."""

    def __init__(self, sensor: Accelerometer) -> None:
        self.is_in_hand = False
        self._sensor = sensor
        self._chance = random.Random(1)
        # One value, because another thread reads it: the start time, and the rolls from and to.
        self._turn = (0.0, 0.0, 0.0)

    def turn(self, degrees: float) -> float:
        """Begins a turn, and returns when it will be half way."""
        now, roll = time.monotonic(), self._turn[2]
        self._turn = (now, roll, roll + degrees)
        return now + TURN_SECONDS / 2

    def update(self) -> None:
        now, (start, source, target) = time.monotonic(), self._turn
        roll = source + (target - source) * least_jerk((now - start) / TURN_SECONDS)
        sway, noise = (2, 0.12) if self.is_in_hand else (0, 0.02)
        pose = up(roll + sway * math.sin(1.9 * now), 30 + sway * math.sin(1.3 * now))
        self._sensor.hold([part + self._chance.gauss(0, noise / GRAVITY) for part in pose])


def measure(programs: Sequence[Path]) -> list[Figures]:
    starts = _in_turns(_start_up, programs, STARTS)
    gets = _in_turns(_gets, programs, GET_ROUNDS)
    return [
        start | get | _polled(program) | _buffered(program)
        for program, start, get in zip(programs, starts, gets, strict=True)
    ]


def _in_turns(trial: Callable[[Path], Figures], programs: Sequence[Path], count: int) -> list[Figures]:
    """Each program's medians. Other load sways a short trial, so the programs take turns."""
    rounds = [[trial(program) for program in programs] for _ in range(count)]
    return [
        {key: statistics.median(figures[key] for figures in trials) for key in trials[0]}
        for trials in zip(*rounds, strict=True)
    ]


def _polled(program: Path) -> Figures:
    with Machine() as machine:
        holder = Holder(machine.add_accelerometer())
        pid = machine.start_daemon(program=program).pid
        client = machine.client()
        client.listen(3)
        figures = _watch(pid, "unclaimed")
        with repeating(holder.update, 0.01):
            client.claim().listen(8)
            figures |= _watch(pid, "on a desk")
            holder.is_in_hand = True
            client.listen(2)
            figures |= _watch(pid, "in a hand")
            figures |= _turns(holder, client)
            return figures | _memory(pid, "polled")


def _buffered(program: Path) -> Figures:
    with Machine() as machine:
        machine.add_device("iio", "trigger0", {"name": "accel_3d-dev0"})
        files: dict[str, Any] = {"name": "accel_3d", "trigger/current_trigger": ""}
        sensor = machine.add_accelerometer(buffered=True, polled=False, **files)
        pid = machine.start_daemon(program=program).pid
        client = machine.client()
        client.await_property("HasAccelerometer", True)
        client.claim()
        # The peer opens the node only for each read, and the FIFO keeps scans only while it is open.
        node = (machine.root / "dev" / sensor.name).open("r+b", buffering=0)
        with node, repeating(lambda: sensor.hold("left-up"), 0.05):
            client.await_signal(ORIENTATION, "left-up")
        return _memory(pid, "buffered")


def _start_up(program: Path) -> Figures:
    with Machine() as machine:
        machine.add_accelerometer()
        client = machine.client()
        client.watch_owner()

        def start() -> None:
            machine.spawn_daemon(program=program)
            # Waiting on the signal adds no polling interval to the figure.
            if not client.read_until(lambda: any(client.owners()), 30):
                raise RuntimeError(f"{program} did not take its name: {machine.daemon.output()}")
            wait_for(lambda: bool(client.get("HasAccelerometer")), "the accelerometer to be found")

        return {"start to ready, ms": _milliseconds(start)}


def _gets(program: Path) -> Figures:
    with Machine() as machine:
        machine.add_accelerometer()
        pid = machine.start_daemon(program=program).pid
        client = machine.client()
        client.await_property("HasAccelerometer", True)
        # What is left of the start is not to be counted.
        client.listen(0.5)
        before, _ = _activity(pid)
        round_trip = statistics.median(_milliseconds(lambda: client.get(ORIENTATION)) for _ in range(GETS))
        cpu = _activity(pid)[0] - before
        return {"Get round trip, ms": round_trip, "CPU per Get, µs": cpu / GETS / 1e3}


def _watch(pid: int, state: str) -> Figures:
    cpu, wakeups = _activity(pid)
    time.sleep(WATCH_SECONDS)
    later_cpu, later_wakeups = _activity(pid)
    # A thread that ends takes its counts with it.
    return {
        f"wake-ups a second, {state}": max(0, later_wakeups - wakeups) / WATCH_SECONDS,
        f"CPU ms a minute, {state}": max(0, later_cpu - cpu) / 1e6 * 60 / WATCH_SECONDS,
    }


def _turns(holder: Holder, client: Client) -> Figures:
    chance, quarter, latencies = random.Random(2), 0, []
    for phase in chance.sample(range(TURNS), TURNS):
        # Spread evenly over the peer's 700 ms period.
        client.listen(1 + 0.7 * (phase + 0.5) / TURNS)
        step = chance.choice((-1, 1))
        quarter = (quarter + step) % 4
        client.changes.clear()
        halfway = holder.turn(90 * step)
        client.await_signal(ORIENTATION, ORIENTATIONS[quarter])
        heard = next(c.time for c in client.changes if c.values.get(ORIENTATION) == ORIENTATIONS[quarter])
        latencies.append((heard - halfway) * 1e3)
    return {
        "turn to signal, median ms": statistics.median(latencies),
        "turn to signal, worst ms": max(latencies),
    }


def _memory(pid: int, way: str) -> Figures:
    rows = [line.split() for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()[1:]]
    kilobytes = {row[0]: int(row[1]) for row in rows}
    return {f"resident kB, {way}": kilobytes["Rss:"], f"anonymous kB, {way}": kilobytes["Anonymous:"]}


def _activity(pid: int) -> tuple[int, int]:
    """Nanoseconds on a CPU and times scheduled, summed over the threads."""
    rows = [path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    return sum(int(row[0]) for row in rows), sum(int(row[2]) for row in rows)


def _milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1e3
