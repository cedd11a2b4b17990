"""Rotation goes on after a real suspend to RAM, of which no logind warns. Needs lab.sh -d."""

from pathlib import Path

from Lab.Guest.hid import HidAccelerometer, HidHub
from Lab.Guest.i2c import I2cAccelerometer
from Lab.Guest.kernel import run
from Support.names import FULL_TURN


def suspend(seconds):
    """The alarm must not ring before the guest is asleep, or nothing wakes it."""
    count = Path("/sys/power/suspend_stats/success")
    before = int(count.read_text())
    run("rtcwake", "--mode", "mem", "--seconds", seconds)
    assert int(count.read_text()) == before + 1


def test_a_polled_chip(service):
    with I2cAccelerometer("mxc4005") as accelerometer:
        client = service.claim().turn(accelerometer, "right-up")
        suspend(20)
        client.turn(accelerometer, *FULL_TURN)


def test_a_hub(service):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        client = service.claim().turn(accelerometer, "right-up")
        # The hub is a frozen process when the kernel powers it down, so three requests take 5 s each.
        suspend(40)
        client.turn(accelerometer, *FULL_TURN)
