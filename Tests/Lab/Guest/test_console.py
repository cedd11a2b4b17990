"""`calibrate` names the edge at which the real fbcon draws the top of its picture."""

import os
import subprocess
from pathlib import Path

import pytest

from Support.programs import UPRIGHTCTL
from Support.waiting import wait_for

GRAPHICS = Path("/sys/class/graphics")
# Hides the cursor, clears the screen, and fills the top line with white.
TOP_LINE = "\x1b[?25l\x1b[0m\x1b[2J\x1b[H\x1b[47m\x1b[K\x1b[0m"


def lit_edges():
    """The edges of the frame buffer at whose middle something is drawn."""
    width, height = map(int, (GRAPHICS / "fb0/virtual_size").read_text().split(","))
    stride, depth = (int((GRAPHICS / "fb0" / name).read_text()) for name in ("stride", "bits_per_pixel"))
    pixels = Path("/dev/fb0").read_bytes()
    middles = {
        "normal": (width // 2, 4),
        "left-up": (4, height // 2),
        "bottom-up": (width // 2, height - 5),
        "right-up": (width - 5, height // 2),
    }
    return [edge for edge, (x, y) in middles.items() if pixels[y * stride + x * depth // 8]]


@pytest.mark.parametrize("rotation", range(4))
def test_the_edge_is_where_the_top_line_is_drawn(rotation):
    subprocess.run(["modprobe", "bochs"], check=True)
    wait_for(Path("/dev/fb0").exists, "the frame buffer")
    Path("/dev/tty1").write_text("\n")
    (GRAPHICS / "fbcon/rotate").write_text(str(rotation))
    Path("/dev/tty1").write_text(TOP_LINE)
    command = UPRIGHTCTL, "calibrate", "--show-picture"
    answer = subprocess.check_output(command, env=os.environ | {"TERM": "linux"}, text=True)
    assert wait_for(lit_edges, "the top line") == [answer.strip()]
