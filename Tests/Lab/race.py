"""Times a hand's turns on real I2C drivers in the lab, for Upright and for iio-sensor-proxy.

    cd Tests && UPRIGHT_BIN=.build/release python3 -m Lab.race [--turns N] [--all | CHIP...]

The guest's clock counts instructions and skips idle time, so a busy host does not change the figures.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from Lab.Census.boot import prepare_census
from Lab.Census.chips import CHIPS
from Lab.guest import LAB, prepare_share
from Support.programs import stock_daemon

# The chips with the most entries in systemd's hwdb, with and without their interrupt lines.
USUAL = ["KIOX000A", "KIOX000A+irq", "BOSC0200", "BOSC0200+irq"]
# Seconds on the host for one chip, under software emulation on a busy machine.
LIMIT_PER_CHIP = 900


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("chips", nargs="*", metavar="CHIP", default=USUAL, help="default: " + " ".join(USUAL))
    parser.add_argument("--all", action="store_true", help="every accelerometer of the census")
    parser.add_argument(
        "--turns", type=int, choices=(11, 17, 31), default=17, help="for each mean; default: 17"
    )
    arguments = parser.parse_args()
    accelerometers = [name for name, chip in CHIPS.items() if chip.axes and not chip.unusable]
    names = accelerometers if arguments.all else arguments.chips
    for name in names:
        if name not in accelerometers:
            parser.error(f"{name} is none of {', '.join(accelerometers)}")
    with tempfile.TemporaryDirectory() as folder:
        share = prepare_share(Path(folder))
        shutil.copy(stock_daemon(), share)
        clock = ["-q", "-icount", "-q", "shift=0,sleep=off"]
        options = [*prepare_census(share), *clock, "-t", str(LIMIT_PER_CHIP * (1 + len(names)))]
        guest = [
            "env",
            f"UPRIGHT_BIN={share}",
            "python3",
            "-B",
            "-m",
            "Lab.Guest.race",
            str(arguments.turns),
            *names,
        ]
        return subprocess.run([LAB / "lab.sh", *options, *guest], cwd=share).returncode


if __name__ == "__main__":
    sys.exit(main())
