"""Boots the lab with a graphics card, for the kernel's own console."""

import pytest

from Lab.guest import LIMIT, run_in_guest


@pytest.mark.timeout(2 * LIMIT)
def test_console(tmp_path):
    run_in_guest("test_console.py", tmp_path, "-q", "-device", "-q", "VGA,xres=640,yres=480")
