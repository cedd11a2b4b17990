"""Boots the lab with systemd, for the tests in Guest/test_census.py."""

import pytest

from Lab.Census.boot import prepare_census
from Lab.guest import LIMIT, prepare_share, run_in_guest


@pytest.mark.timeout(2 * LIMIT)
def test_real_i2c_drivers_under_the_shipped_unit(tmp_path):
    run_in_guest("test_census.py", tmp_path, *prepare_census(prepare_share(tmp_path)))
