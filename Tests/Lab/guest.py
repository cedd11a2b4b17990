"""Runs a file of tests inside the lab."""

import shutil
import subprocess
from pathlib import Path

from Support.programs import PROJECT, UPRIGHTCTL, UPRIGHTD

LAB = Path(__file__).resolve().parent
# Seconds for a whole boot, under software emulation on a busy machine.
LIMIT = 1500


def run_in_guest(tests: str, folder: Path, *lab_options: str | Path) -> None:
    """Boots once, and runs pytest on `tests`, a file of Guest/ or one test of it.

    The guest starts in `folder`/share, which gets the programs and keeps whatever the caller put there.
    `lab_options` are those of lab.sh.
    """
    share = folder / "share"
    share.mkdir(exist_ok=True)
    for program in UPRIGHTD, UPRIGHTCTL:
        shutil.copy(program, share)
    lab: list[str | Path] = [LAB / "lab.sh", "-t", str(LIMIT), "-s", PROJECT / "dbus", "-o", folder / "out"]
    # Without the conftest.py above Guest/, which would bring in umockdev.
    pytest = ["python3", "-m", "pytest", "-v", "--color=no", f"--confcutdir={LAB}/Guest", "--timeout=600"]
    command = [*lab, *lab_options, "env", f"UPRIGHT_BIN={share}", *pytest, f"{LAB}/Guest/{tests}"]
    status = subprocess.run(
        ["env", "-u", "LD_PRELOAD", *command], cwd=share, stdin=subprocess.DEVNULL
    ).returncode
    assert status == 0, f"{tests} failed in the guest, whose console is in {folder}/out"
