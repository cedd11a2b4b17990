"""What the README promises, on Debian 13 with only Swift and make installed."""

import shutil

from Distributions.root import Root
from Support.installation import output_of
from Support.programs import PROJECT

# Ends `make run` once the simulated device has been on its side.
RUN = """make run >log 2>&1 &
until grep -q left-up log; do kill -0 $! && sleep 1 || { cat log; exit 1; }; done"""


def test_make_run_and_make_test(tmp_path):
    for name in output_of("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (PROJECT / name).is_file():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, tmp_path / name)
    root = Root("trixie", "developer", tmp_path, "make swiftlang", fresh=True)
    root.run("sh", "-c", RUN, online=True)
    root.run("make", "test", online=True)
