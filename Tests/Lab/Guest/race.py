"""The part of Lab/race.py that runs in the guest. Its arguments are the number of turns, and the chips."""

import contextlib
import itertools
import math
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from Lab.Census.chips import CHIPS
from Lab.Guest.census import MODULE_PARAMETERS, UPRIGHT, BoundChip, install_upright, plugged, stop_upright
from Lab.Guest.kernel import PROBING, run
from Lab.Guest.system import SYSTEM_BUS
from Lab.Guest.systemd import Unit
from Support.client import Client
from Support.names import FULL_TURN, NAME, ORIENTATION
from Support.waiting import repeating, wait_for

STOCK = Path("/usr/bin/stock-daemon")
TRANSFERS = MODULE_PARAMETERS / "transfers"
# Seconds before a turn. A daemon takes a device on a stand to be at rest by then.
WAIT_IN_HAND, WAIT_ON_STAND = 1.5, 6.5
# Seconds at rest before transfers are counted. A daemon may first try out how best to read the chip.
WAIT_BEFORE_COUNTING = 15
# Seconds for which transfers are counted.
COUNTING = 30


class Racer(NamedTuple):
    unit: Unit
    # Seconds between two of its reads in a hand, unless the driver is slower than that.
    period_in_hand: float


OURS = Racer(UPRIGHT, 0.4)
THEIRS = Racer(Unit("stock.service"), 0.7)


class Pace(NamedTuple):
    """The seconds between a daemon's reads of the chip, and the least silence that comes before one."""

    period: float
    silence: float


class Result(NamedTuple):
    """Mean delays in seconds, and I2C transfers a second at rest."""

    in_hand: float
    on_stand: float
    transfers: float


class Hand:
    """Holds a device that leans back, and turns it."""

    LEAN = math.radians(20)
    TREMOR = math.radians(2)
    # Seconds for a quarter turn.
    TURN = 0.6
    # The chip's, in g.
    NOISE = 0.003
    # The noise repeats after so many samples. A prime, so that no period of polling finds the same value.
    NOISE_LENGTH = 53

    def __init__(self, sensor: BoundChip) -> None:
        self.is_holding = True
        self._sensor = sensor
        chance = random.Random(1)
        self._noise = itertools.cycle(
            [[chance.gauss(0, self.NOISE) for _ in "xyz"] for _ in range(self.NOISE_LENGTH)]
        )
        # When the last turn began, and the count of quarters at which it ends. `move` runs on another thread.
        self._last_turn = 0.0, 0

    def turn(self) -> tuple[str, float]:
        """Starts a quarter turn. Returns the pose that it ends in, and when it passes 45 degrees."""
        began = time.monotonic()
        quarters = self._last_turn[1] + 1
        self._last_turn = began, quarters
        return FULL_TURN[(quarters - 1) % 4], began + self.TURN / 2

    def move(self) -> None:
        began, quarters = self._last_turn
        now = time.monotonic()
        part = min((now - began) / self.TURN, 1)
        # The path with the least jerk, which is how a hand moves.
        roll = ((quarters - 1) % 4 + 10 * part**3 - 15 * part**4 + 6 * part**5) * math.pi / 2
        if self.is_holding:
            roll += self.TREMOR * (math.sin(1.9 * now) + math.sin(5.3 * now) / 2)
        upright = math.cos(self.LEAN)
        x, y, z = next(self._noise)
        self._sensor.set(x + math.sin(roll) * upright, y - math.cos(roll) * upright, z + math.sin(self.LEAN))


def transfers() -> int:
    return int(TRANSFERS.read_bytes())


def silences(unit: Unit) -> Iterator[tuple[float, float]]:
    """Each time that the daemon reads a file: when, and the seconds since it last did.

    Transfers will not do for this, since an interrupt can cause them too.
    """
    counters = Path("/proc", unit["MainPID"], "io")
    last, last_time = counters.read_bytes(), time.monotonic()
    while True:
        time.sleep(0.01)
        if (counts := counters.read_bytes()) != last:
            now = time.monotonic()
            yield now, now - last_time
            last, last_time = counts, now


def measure_pace(unit: Unit) -> Pace:
    """A slow driver's axes are read one by one, so only the longest silences count."""
    reads = list(itertools.islice(silences(unit), 1, 19))
    longest = 0.75 * max(silence for _, silence in reads)
    starts = [when for when, silence in reads if silence >= longest]
    return Pace((starts[-1] - starts[0]) / (len(starts) - 1), longest)


def mean_delay(client: Client, hand: Hand, unit: Unit, wait: float, pace: Pace, turns: int) -> float:
    """The turns start at even steps over three periods, in case the pace is that of single axes.

    Their number is a prime, so they also cover one period evenly.
    """
    delays = []
    for index in range(turns):
        client.listen(wait)
        next(when for when, silence in silences(unit) if silence >= pace.silence)
        client.listen(3 * pace.period * index / turns)
        pose, halfway = hand.turn()
        client.await_signal(ORIENTATION, pose)
        delays.append(time.monotonic() - halfway)
    return statistics.mean(delays)


def transfers_at_rest(client: Client) -> float:
    client.listen(WAIT_BEFORE_COUNTING)
    before = transfers()
    client.listen(COUNTING)
    return (transfers() - before) / COUNTING


def read_time(sensor: BoundChip) -> float:
    """Seconds that the driver takes to give all three axes, at the chip's own rate."""
    files = [sensor.sysfs / f"in_accel_{axis}_raw" for axis in "xyz"]
    return statistics.median(timeit.repeat(lambda: [file.read_bytes() for file in files], number=1, repeat=3))


def race(sensor: BoundChip, racer: Racer, turns: int) -> Result:
    hand = Hand(sensor)
    with (
        contextlib.closing(Client(SYSTEM_BUS)) as client,
        repeating(hand.move, 0.02),
        repeating(sensor.keep_pace, 0.5),
    ):
        wait_for(lambda: client.owner_of(NAME), "the daemon to take its name", PROBING)
        client.await_property("HasAccelerometer", True)
        client.claim()
        in_hand = mean_delay(client, hand, racer.unit, WAIT_IN_HAND, Pace(racer.period_in_hand, 0), turns)
        hand.is_holding = False
        at_rest = transfers_at_rest(client)
        on_stand = mean_delay(client, hand, racer.unit, WAIT_ON_STAND, measure_pace(racer.unit), turns)
        return Result(in_hand, on_stand, at_rest)


@contextlib.contextmanager
def stock_daemon() -> Iterator[None]:
    """It runs as root, as its own unit has it. Upright's rules give it the udev property that it needs."""
    UPRIGHT.await_active()
    stop_upright()
    run("systemd-run", "--quiet", "--collect", f"--unit={THEIRS.unit.name}", STOCK)
    try:
        yield
    finally:
        run("systemctl", "stop", THEIRS.unit.name)


def keep_libraries_in_memory() -> None:
    """Copies them up into the overlay, since the guest's clock jumps while it waits for the host."""
    libiio = list(Path("/usr/lib").glob("*/libiio.so.?"))
    listing = subprocess.check_output(["ldd", "/usr/local/bin/uprightd", STOCK, *libiio], text=True)
    for library in {*libiio, *(Path(word) for word in listing.split() if word.startswith("/"))}:
        if library.exists():
            library.touch()


def cell(ours: float, theirs: float, unit: float) -> str:
    return f"{ours / unit:.4g} / {theirs / unit:.4g} = {ours / theirs:.2f}"


def main(turns: int, names: list[str]) -> None:
    # The guest's clock jumps to the next timer while systemd waits for the host. That may be a timeout.
    os.environ["SYSTEMD_BUS_TIMEOUT"] = "1d"
    shutil.copy("iio-sensor-proxy", STOCK)
    install_upright()
    keep_libraries_in_memory()
    print(f"Upright / iio-sensor-proxy on Linux {os.uname().release}.")
    print("A delay starts when a turn passes 45 degrees.\n")
    print(
        "| Chip | One read, ms | In a hand, ms | From rest on a stand, ms | I2C transfers a second at rest |"
    )
    print("|---|--:|--:|--:|--:|")
    for name in names:
        with plugged(CHIPS[name], counts_transfers=True) as sensor:
            read = read_time(sensor)
            ours = race(sensor, OURS, turns)
        with plugged(CHIPS[name], counts_transfers=True) as sensor, stock_daemon():
            theirs = race(sensor, THEIRS, turns)
        cells = (cell(*row) for row in zip(ours, theirs, (0.001, 0.001, 1), strict=True))
        print(f"| {name} | {read * 1000:.0f} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
