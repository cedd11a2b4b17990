"""What `setup` and `calibrate` make of a real sway's configuration."""

import pytest

from Desktops.sway import await_transforms, start_sway
from Support.programs import UPRIGHTCTL
from Support.touch import add_touch_device


@pytest.fixture(autouse=True)
def sensor(machine):
    machine.add_accelerometer("left-up")
    machine.start_daemon()


@pytest.mark.parametrize(
    ("config", "is_start"),
    [
        ("bindsym {\n  Mod4+r exec uprightctl autorotate\n}\n", False),
        ("set $ctl /nowhere/uprightctl\nexec {\n  $ctl autorotate\n}\n", True),
    ],
)
def test_only_exec_counts_as_a_start(machine, config, is_start):
    start_sway(machine, "headless", config)
    assert ("needs no change" in " ".join(machine.uprightctl("setup", "--yes").stdout.split())) == is_start


@pytest.mark.parametrize("mapping", ["", "input type:touch map_to_output HEADLESS-2\n"])
def test_of_two_panels_the_owner_has_to_map_touch(machine, mapping):
    add_touch_device(machine, "Finger Tip")
    start_sway(machine, "headless", mapping, WLR_HEADLESS_OUTPUTS="2")
    outputs = "--output", "HEADLESS-1", "--output", "HEADLESS-2"
    texts = [
        machine.uprightctl("setup", "--yes", *outputs, status=0 if mapping else 1).stdout,
        machine.uprightctl("autorotate", "--once", *outputs).stderr,
        machine.uprightctl("doctor", "--json", status=None).stdout,
    ]
    assert ["only you know" in text for text in texts] == [not mapping] * 3


def test_calibrate_refuses_a_mirror_image_that_autorotate_turns(machine):
    start_sway(machine, "headless", "output * transform flipped\n")
    machine.spawn(UPRIGHTCTL, "autorotate")
    await_transforms(machine, "flipped-270")
    assert "mirror image" in machine.uprightctl("calibrate", status=1).stderr
