"""A cross build for arm64, under qemu-user."""

import pytest

from Distributions.root import RIG, Root, write_source
from Support.installation import PROGRAMS
from Support.programs import PROJECT

LARGEST_PAGE = 64 * 1024


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """Its folder holds the programs."""
    root = Root("trixie", "cross", tmp_path_factory.mktemp("arm64"), f"{RIG} binutils g++")
    tree = write_source(root.folder / "source")
    root.run(PROJECT / "Tests/Distributions/cross-build.sh", root.folder, cwd=tree, online=True)
    return root


@pytest.mark.parametrize("program", [*PROGRAMS, "upright-panel", "upright-tablet-switch"])
def test_it_can_be_loaded_with_any_size_of_page(root, program):
    headers = root.run("readelf", "--file-header", "--program-headers", "--wide", f"{program}.arm64")
    assert "AArch64" in headers
    alignments = {int(line.split()[-1], 16) for line in headers.splitlines() if " LOAD " in line}
    assert alignments == {LARGEST_PAGE}


def test_it_serves_each_kind_of_sensor(root):
    topics = "buffers", "claims", "layouts", "light", "orientation", "proximity_and_compass"
    root.test(root.folder, *(f"test_{topic}.py" for topic in topics))
