"""The guest's service manager, login sessions and package database."""

import shutil
import subprocess
from pathlib import Path

from Lab.Guest.kernel import PROBING, run
from Support.waiting import wait_for, wait_until_equal

# A container's /usr has this file, which forbids packages to start and stop services.
SERVICE_POLICY = Path("/usr/sbin/policy-rc.d")


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True).strip()


class Unit:
    def __init__(self, name: str) -> None:
        self.name = name

    def __getitem__(self, name: str) -> str:
        """A property, as `systemctl show` has it."""
        return output("systemctl", "show", "--value", "--property", name, self.name)

    def await_active(self) -> None:
        wait_until_equal(lambda: self["ActiveState"], "active", f"the state of {self.name}", PROBING)

    def log(self) -> str:
        return output("journalctl", "--output=cat", "--lines=40", "--unit", self.name)


class User:
    """An account, which is created if need be. Its commands run outside any session."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._entry: list[str] = []
        run("systemd-sysusers", "--inline", f"u {name} -")

    def attempt(self, *command: object) -> str:
        """Returns "ok", or what the command wrote when it failed."""
        become = ["setpriv", f"--reuid={self.name}", f"--regid={self.name}", "--clear-groups"]
        done = subprocess.run([*self._entry, *become, *map(str, command)], capture_output=True, text=True)
        return done.stderr if done.returncode else "ok"


class Session(User):
    """A user who is logged in on a virtual terminal, through PAM and logind."""

    def __init__(self, name: str, terminal: int) -> None:
        super().__init__(name)
        self._terminal = terminal
        unit = Unit(f"login-{name}")
        settings = f"User={name}", "PAMName=lab", f"TTYPath=/dev/tty{terminal}", "StandardInput=tty"
        options = [f"--property={setting}" for setting in settings]
        run("systemd-run", "--unit", unit.name, *options, "sleep", "infinity")
        membership = Path("/proc", unit["MainPID"], "cgroup")
        wait_for(lambda: "/session-" in membership.read_text(), f"{name} to be logged in", PROBING)
        group = membership.read_text().strip().removeprefix("0::")
        self.id = Path(group).stem.removeprefix("session-")
        self._entry = ["sh", "-c", 'echo $$ >"$0" && exec "$@"', f"/sys/fs/cgroup{group}/cgroup.procs"]

    def come_to_front(self) -> None:
        run("busybox", "chvt", self._terminal)
        active = "loginctl", "show-seat", "seat0", "--value", "--property=ActiveSession"
        wait_for(lambda: output(*active) == self.id, f"the session of {self.name} to be in front")


def set_up_dpkg(copy: Path) -> None:
    """Gives dpkg the database that the host made."""
    database = Path(shutil.copytree(copy, "/var/lib/dpkg"))
    (database / "updates").mkdir()
    for name in (database / "names").read_text().split():
        (database / f"info/{name}.list").touch()
    SERVICE_POLICY.unlink(missing_ok=True)


def install_package(name: str) -> None:
    """Installs a package that the host has put into the guest's first folder."""
    run("dpkg", "--install", *Path().glob(f"{name}_*.deb"))


def changed_files() -> set[Path]:
    """Everything in /etc and /var, and what the guest has written over the host's /usr."""
    upper = next(path for path in Path("/lab").glob("*/lower/bin/dpkg")).parents[2] / "upper"
    files = {Path("/usr", path.relative_to(upper)) for path in upper.rglob("*") if not path.is_char_device()}
    files |= {*Path("/etc").rglob("*"), *Path("/var").rglob("*")}
    return {
        path
        for path in files
        # Shared folders, such as those of the manual pages, are nobody's.
        if (path.is_symlink() or not path.is_dir() or "upright" in path.name)
        and "__pycache__" not in path.parts
        and not any(path.is_relative_to(busy) for busy in ("/var/log", "/var/tmp"))
    }
