"""Boots the lab with systemd, for the tests in Guest/test_user_unit.py."""

import pytest

from Lab.guest import LIMIT, run_in_guest
from Support.programs import PROJECT


@pytest.mark.timeout(2 * LIMIT)
def test_the_autorotate_unit(tmp_path):
    run_in_guest("test_user_unit.py", tmp_path, "-S", "-s", PROJECT / "packaging", "-s", PROJECT / "docs")
