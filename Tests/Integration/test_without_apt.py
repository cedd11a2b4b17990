"""On a distribution without apt, make says what it needs and goes on."""

import shutil

import pytest

from Support.installation import output_of
from Support.programs import PROJECT


@pytest.mark.parametrize(("goal", "package"), [("release", "libdbus-1-dev"), ("test", "umockdev")])
def test_it_lists_the_packages_and_builds(tmp_path, goal, package):
    """It runs in a copy, with only these programs. echo stands in for Swift and pytest."""
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in "dirname", "echo", "make", "realpath":
        (tools / name).symlink_to(shutil.which(name))
    (tools / "swift").symlink_to("echo")
    shutil.copy(PROJECT / "Makefile", tmp_path)
    shutil.copytree(PROJECT / "Tests/Scripts", tmp_path / "Tests/Scripts")
    output = output_of(tools / "make", "--silent", goal, "PYTEST=echo pytest", cwd=tmp_path, PATH=str(tools))
    advice, *later = output.splitlines()
    assert "no apt" in advice and package in advice.split()
    assert any(line.startswith("build ") for line in later)
