"""Where the programs under test are."""

import os
import subprocess
from pathlib import Path
from unittest import SkipTest

PROJECT = Path(__file__).resolve().parents[2]
BIN = PROJECT / os.environ.get("UPRIGHT_BIN", ".build/debug")
UPRIGHTD = BIN / "uprightd"
UPRIGHTCTL = BIN / "uprightctl"
UMOCKDEV_PRELOAD = "libumockdev-preload.so.0"

# A sanitizer holds freed memory back and runs a thread of its own, so resource figures mean nothing.
SANITIZER = os.environ.get("UPRIGHT_SANITIZER")
SANITIZED = bool(SANITIZER)


def stock_daemon() -> Path:
    """The distribution's iio-sensor-proxy. On Debian it is unpacked, and never installed."""
    return _stock()[0]


def stock_monitor() -> Path:
    """The monitor-sensor that comes with it."""
    return _stock()[1]


def _stock() -> tuple[Path, Path]:
    subprocess.run([PROJECT / "Tests/Scripts/unpack-stock.sh"], check=True)
    for prefix in PROJECT / ".build/stock/usr", Path("/usr"):
        for folder in "libexec", "lib", "sbin":
            if (daemon := prefix / folder / "iio-sensor-proxy").is_file():
                return daemon, prefix / "bin/monitor-sensor"
    raise SkipTest("iio-sensor-proxy is not installed, and there is no apt to download it")
