"""Where the programs under test are."""

import os
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BIN = PROJECT / os.environ.get("UPRIGHT_BIN", ".build/debug")
UPRIGHTD = BIN / "uprightd"
UPRIGHTCTL = BIN / "uprightctl"
UMOCKDEV_PRELOAD = "libumockdev-preload.so.0"

# A sanitizer holds freed memory back and runs a thread of its own, so resource figures mean nothing.
SANITIZER = os.environ.get("UPRIGHT_SANITIZER")
SANITIZED = bool(SANITIZER)


def stock_daemon() -> Path:
    """Debian's iio-sensor-proxy, unpacked and never installed."""
    return _stock("usr/sbin/iio-sensor-proxy")


def stock_monitor() -> Path:
    """The monitor-sensor of Debian's iio-sensor-proxy."""
    return _stock("usr/bin/monitor-sensor")


def _stock(path: str) -> Path:
    subprocess.run([PROJECT / "Tests/Scripts/unpack-stock.sh"], check=True)
    return PROJECT / ".build/stock" / path
