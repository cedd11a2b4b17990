"""`make test-install`. It costs a whole release build, so its name keeps it out of `make test`."""

from pathlib import Path

import pytest

from Support.installation import check_that_it_rotates, files_in, output_of
from Support.machine import Machine
from Support.programs import PROJECT


@pytest.mark.timeout(3600)
def test_a_fresh_clone_installs_to_a_prefix_and_rotates(machine: Machine, tmp_path: Path) -> None:
    clone, prefix = tmp_path / "clone", tmp_path / "prefix"
    output_of("git", "clone", PROJECT.as_uri(), clone)
    output_of("make", "install", f"PREFIX={prefix}", cwd=clone)
    assert output_of("git", "status", "--porcelain", cwd=clone) == ""
    output_of("make", "clean", cwd=clone)
    check_that_it_rotates(machine, prefix)
    output_of("make", "uninstall", f"PREFIX={prefix}", cwd=clone)
    assert files_in(prefix) == set()
