"""Runs a file of tests inside the lab."""

import shutil
import subprocess
from pathlib import Path

from Support.programs import BIN, PROJECT

LAB = Path(__file__).resolve().parent
# Seconds for a whole boot, under software emulation on a busy machine.
LIMIT = 1500
PROGRAMS = "uprightd", "uprightctl", "monitor-sensor", "upright-panel", "upright-tablet-switch"


def prepare_share(folder: Path) -> Path:
    """Makes `folder`/share, in which the guest starts, and puts the programs there."""
    share = folder / "share"
    share.mkdir(exist_ok=True)
    for program in PROGRAMS:
        if not (share / program).exists():
            shutil.copy(BIN / program, share)
    return share


def run_in_guest(tests: str, folder: Path, *lab_options: str | Path) -> None:
    """Boots once, and runs pytest on `tests`, a file of Guest/ or one test of it.

    The guest gets whatever the caller has put into `prepare_share(folder)`.
    `lab_options` are those of lab.sh.
    """
    share = prepare_share(folder)
    lab: list[str | Path] = [LAB / "lab.sh", "-t", str(LIMIT), "-s", PROJECT / "dbus", "-o", folder / "out"]
    # Without the conftest.py above Guest/, which would bring in umockdev.
    pytest = ["python3", "-m", "pytest", "-v", "--color=no", f"--confcutdir={LAB}/Guest", "--timeout=600"]
    command = [*lab, *lab_options, "env", f"UPRIGHT_BIN={share}", *pytest, f"{LAB}/Guest/{tests}"]
    status = subprocess.run(
        ["env", "-u", "LD_PRELOAD", *command], cwd=share, stdin=subprocess.DEVNULL
    ).returncode
    assert status == 0, f"{tests} failed in the guest, whose console is in {folder}/out"
