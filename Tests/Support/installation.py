"""Running the packaging's commands, and trying out what they install."""

import os
import subprocess
from pathlib import Path

from Support.machine import Machine
from Support.names import FULL_TURN
from Support.programs import PROJECT
from Support.waiting import wait_for

PROGRAMS = ("uprightd", "uprightctl", "monitor-sensor")


def output_of(*command: str | Path, cwd: Path = PROJECT, status: int = 0, **variables: str) -> str:
    """Runs a build tool as a user's shell would: without umockdev, and outside any make."""
    inherited = ("LD_PRELOAD", "MAKE", "MFLAGS", "UPRIGHT_BIN", "SUDO_", "PREFIX", "DESTDIR")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(inherited)}
    done = subprocess.run(
        command,
        cwd=cwd,
        env=environment | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == status, f"{command} ended with {done.returncode}:\n{done.stdout}"
    return done.stdout


def version() -> str:
    return output_of("packaging/version.sh").strip()


def files_in(folder: Path) -> set[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {str(path.relative_to(folder)) for path in paths}


def check_that_it_rotates(machine: Machine, prefix: Path) -> None:
    """The installed monitor-sensor sees the installed daemon's simulator make a whole turn."""
    daemon = machine.start_daemon("--simulate", program=prefix / "bin/uprightd")
    monitor = machine.spawn(prefix / "bin/monitor-sensor", "--accel")
    wait_for(lambda: all(f"changed: {pose}" in monitor.output() for pose in FULL_TURN), "a whole turn", 90)
    machine.run(prefix / "bin/uprightctl", "status")
    assert daemon.stop() == 0
