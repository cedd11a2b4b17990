"""Debian roots, and the packages that are built in them."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from Support.installation import output_of
from Support.programs import PROJECT

ROOTS = Path(os.environ.get("ROOTS", PROJECT / ".build/roots"))
CACHE = Path(os.environ.get("ROOT_CACHE", ROOTS / "cache"))
# As a distribution's build machine runs a build: not as root, and without a home folder.
AS_BUILDER = ("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "env", "HOME=/nonexistent")
# What Tests/Integration needs.
RIG = """dbus-daemon gir1.2-umockdev-1.0 libglib2.0-bin python3-gi python3-pytest python3-pytest-timeout
    python3-pytest-xdist systemd umockdev"""


class Root:
    """A minimal Debian with `packages`. It is kept for the next run, but a `fresh` one starts anew.

    Commands see the project read-only and `folder` writable, each at its path outside.
    """

    def __init__(self, suite: str, name: str, folder: Path, packages: str, fresh: bool = False) -> None:
        self.suite, self.folder, self.path = suite, folder, ROOTS / f"{suite}-{name}"
        if fresh:
            shutil.rmtree(self.path, ignore_errors=True)
        self._enter(["-i", packages], [])

    def run(self, *command: str | Path, cwd: Path | None = None, online: bool = False) -> str:
        shares: list[str | Path] = ["-s", PROJECT, "-w", self.folder, "-w", CACHE / "archives"]
        return self._enter(shares + ["-n"] * online, ["env", "-C", cwd or self.folder, *command])

    def apt_get(self, *words: str | Path) -> str:
        downloads = f"--option=Dir::Cache::archives={CACHE}/archives"
        return self.run("apt-get", "--yes", "--quiet", downloads, *words, online=True)

    def test(self, programs: Path, *files: str) -> None:
        """Runs files of Tests/Integration on the programs in that folder."""
        pytest = ["python3", "-B", "-m", "pytest", "-n4", "-pno:cacheprovider"]
        self.run("env", f"UPRIGHT_BIN={programs}", *pytest, *files, cwd=PROJECT / "Tests/Integration")

    def _enter(self, options: Sequence[str | Path], command: Sequence[str | Path]) -> str:
        script = PROJECT / "Tests/Scripts/debian-root.sh"
        return output_of(script, *options, self.suite, self.path, *command, ROOT_CACHE=str(CACHE))


def write_source(folder: Path) -> Path:
    """Fills `folder` as `make dist` does, and returns the source tree in it."""
    output_of("packaging/dist.sh", folder)
    return next(folder.glob("*/debian")).parent


class Build:
    """dpkg-buildpackage, offline, in a root that has only what Build-Depends asks for."""

    def __init__(self, suite: str, folder: Path) -> None:
        self.suite, self.folder, self.tree = suite, folder, write_source(folder)
        profiles = ["--build-profiles=pkg.upright.ssc"] if suite == "sid" else []
        root = Root(suite, "build", folder, "build-essential")
        root.apt_get("build-dep", *profiles, self.tree)
        root.run("chown", "-R", "nobody:nogroup", ".")
        root.run("chmod", "755", ".")
        root.run(*AS_BUILDER, "dpkg-buildpackage", "--no-sign", *profiles, cwd=self.tree)

    def package(self, name: str) -> Path:
        return next(self.folder.glob(f"{name}_*.deb"))
