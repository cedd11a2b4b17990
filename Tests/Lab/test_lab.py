"""Each of these boots the lab once. The tests themselves are in Guest/."""

import pytest

from Lab.guest import LIMIT, run_in_guest

pytestmark = pytest.mark.timeout(2 * LIMIT)


def test_drivers(tmp_path):
    run_in_guest("test_drivers.py", tmp_path)


def test_which_switches_libinput_obeys(tmp_path):
    run_in_guest("test_libinput.py", tmp_path)


def test_suspend(tmp_path):
    run_in_guest("test_suspend.py", tmp_path, "-d")


def test_tools(tmp_path):
    # udev alters some of these characters in the key, and hwdb gives others a meaning.
    run_in_guest("test_tools.py", tmp_path, "-q", "-smbios", "-q", r"type=1,product=Tab (10*) [a]? #1 \x")
