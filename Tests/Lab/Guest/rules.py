"""Asks the real udevadm about made-up devices, for the kinds that the lab has no driver for."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from Lab.Guest.systemd import output

AXES = "x", "y", "z"
LIGHTS = "illuminance", "illuminance0", "illuminance_clear", "intensity_both", "intensity_clear"
HEADING = "in_rot_from_north_magnetic_tilt_comp"

# The attributes of each kind of IIO sensor that the daemon reads.
IIO_SENSORS = [
    [f"in_accel_{axis}_raw" for axis in AXES],
    [f"scan_elements/in_accel_{axis}_en" for axis in AXES],
    *([f"in_{light}_{ending}"] for light in LIGHTS for ending in ("input", "raw")),
    ["scan_elements/in_intensity_both_en"],
    ["in_proximity_raw"],
    ["in_proximity0_raw"],
    [f"{HEADING}_raw"],
    [f"scan_elements/{HEADING}_en"],
]

# Only Upright's rules, on the made-up /sys, with nothing written to the real database.
SCRIPT = """
mount --bind "$0/sys" /sys && mount -t tmpfs udev /run/udev
cp /usr/lib/udev/rules.d/80-upright.rules "$0/rules" && mount --bind "$0/rules" /usr/lib/udev/rules.d
SYSTEMD_DEVICE_VERIFY_SYSFS=0 udevadm test "/sys/devices/$1" 2>/dev/null
"""


def starts_the_service(name: str, subsystem: str, attributes: Iterable[str]) -> bool:
    """The device is a child of a platform device, whose attributes are under `device/`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules").mkdir()
        parent = Path(folder, "sys/devices/parent")
        for device, bus in (parent, "platform"), (parent / name, subsystem):
            device.mkdir(parents=True)
            (device / "uevent").touch()
            (device / "subsystem").symlink_to(f"/sys/bus/{bus}")
        (parent / name / "device").symlink_to("..")
        for attribute in attributes:
            (parent / name / attribute).parent.mkdir(exist_ok=True)
            (parent / name / attribute).write_text("0\n")
        properties = output("unshare", "--mount", "sh", "-ec", SCRIPT, folder, f"parent/{name}")
    return "SYSTEMD_WANTS=upright.service" in properties.splitlines()
