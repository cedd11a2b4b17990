"""Linux's own I2C drivers, each read by the daemon under the shipped unit."""

import contextlib
from pathlib import Path

import pytest

from Lab.Census.chips import CHIPS
from Lab.Guest.census import BRIGHT, DIM, FAR, NEAR, UPRIGHT, install_upright, plugged, stop_upright
from Lab.Guest.kernel import run
from Lab.Guest.system import SYSTEM_BUS
from Lab.Guest.systemd import output
from Support.client import Client
from Support.names import FULL_TURN, ORIENTATION, PRESENCE
from Support.waiting import wait_for, wait_until_equal

# What the daemon may have to write.
GRANTED = (
    "buffer/enable",
    "buffer/length",
    "buffer/watermark",
    "scan_elements/*_en",
    "trigger/current_trigger",
    "*sampling_frequency",
)


@pytest.fixture(scope="module", autouse=True)
def installed():
    install_upright()


@pytest.fixture
def client():
    run("dmesg", "--clear")
    with contextlib.closing(Client(SYSTEM_BUS)) as client:
        yield client
    messages = output("dmesg", "--notime")
    print(UPRIGHT.log(), messages, sep="\n\n")
    assert not [line for line in messages.splitlines() if line.startswith(("BUG:", "WARNING:", "Oops"))]


def claim(client, sensor, kind):
    client.await_property(PRESENCE[kind], True)
    sensor.keep_pace()
    client.claim(kind)
    sensor.keep_pace()


def light_levels(sensor):
    """What the driver makes of each count. The light is left dim."""
    levels = {}
    for count in BRIGHT, DIM:
        sensor.shine(count)
        levels[count] = sensor.lux()
    assert levels[BRIGHT] > 2 * levels[DIM]
    return levels


def check_rotation(client, sensor):
    claim(client, sensor, "Accelerometer")
    client.await_signal(ORIENTATION, "normal")
    # A chip without an interrupt line has no trigger. Enabling bmc150's buffer then can crash the kernel.
    assert sensor.buffer_is_on() == bool(sensor.chip.interrupt)
    check_turns(client, sensor)
    if sensor.chip.interrupt:
        # At rest, a chip that streams is polled.
        sensor.await_buffer(False)
        if sensor.chip.is_slow_to_read:
            # It goes back to its buffer, at a low rate.
            wait_for(lambda: sensor.rate() == 25 and sensor.buffer_is_on(), "the chip to stream slowly")
        check_turns(client, sensor)


def check_turns(client, sensor):
    client.forget_signals()
    client.turn(sensor, *FULL_TURN)
    assert client.heard(ORIENTATION) == list(FULL_TURN)


def check_light(client, sensor, levels):
    claim(client, sensor, "Light")
    for count in DIM, BRIGHT:
        sensor.shine(count)
        client.await_signal("LightLevel", pytest.approx(levels[count], rel=0.1))


def check_proximity(client, sensor):
    claim(client, sensor, "Proximity")
    for count in NEAR, FAR:
        sensor.approach(count)
        client.await_signal("ProximityNear", count == NEAR)


@pytest.mark.parametrize("name", [name for name, chip in CHIPS.items() if not chip.unusable])
def test_a_chip_is_read_and_left_as_it_was(client, name):
    chip = CHIPS[name]
    with plugged(chip) as sensor:
        # The driver's first read comes before the settings are noted, since any reader causes its changes.
        levels = light_levels(sensor) if chip.light else {}
        before = sensor.settings()
        UPRIGHT.await_active()
        invocation = UPRIGHT["InvocationID"]
        files = [file for glob in GRANTED for file in sensor.sysfs.glob(glob)]
        # A driver without a buffer or events makes no node.
        files += Path("/dev").glob(sensor.sysfs.name)
        assert {file.owner() for file in files} <= {"_upright"}

        if chip.axes:
            check_rotation(client, sensor)
        if chip.light:
            check_light(client, sensor, levels)
        if chip.proximity:
            check_proximity(client, sensor)

        for kind in "Accelerometer", "Light", "Proximity":
            client.release(kind)
        wait_until_equal(sensor.settings, before, "the chip's settings after the release")
        wait_for(lambda: not sensor.is_powered(), "the driver to switch the chip off")
        assert UPRIGHT["InvocationID"] == invocation
        stop_upright()
        assert sensor.settings() == before
        assert "Permission denied" not in output("journalctl", f"_SYSTEMD_INVOCATION_ID={invocation}")


@pytest.mark.parametrize("name", [name for name, chip in CHIPS.items() if chip.unusable])
def test_a_chip_that_is_of_no_use_starts_nothing(client, name):
    with plugged(CHIPS[name]) as sensor:
        assert "upright" not in output("udevadm", "info", sensor.sysfs)
        assert UPRIGHT["ActiveState"] == "inactive"
