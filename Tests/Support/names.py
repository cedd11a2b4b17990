"""Names on the bus, written out here so that the tests do not take them from the product."""

from typing import NamedTuple


class Interface(NamedTuple):
    """An interface of one object of one service."""

    destination: str
    path: str
    name: str

    def sibling(self, name: str) -> "Interface":
        """Another interface of the same object."""
        return self._replace(name=name)


PROPERTIES = "org.freedesktop.DBus.Properties"
INTROSPECTABLE = "org.freedesktop.DBus.Introspectable"
PEER = "org.freedesktop.DBus.Peer"
ERROR = "org.freedesktop.DBus.Error."

BUS = Interface("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")

NAME = "net.hadess.SensorProxy"
SENSORS = Interface(NAME, "/net/hadess/SensorProxy", NAME)
COMPASS = Interface(NAME, "/net/hadess/SensorProxy/Compass", NAME + ".Compass")
ROTATION = Interface("org.upright.Rotation1", "/org/upright/Rotation1", "org.upright.Rotation1")
HINGE = Interface("org.upright.Hinge1", "/org/upright/Hinge1", "org.upright.Hinge1")
HINGE_CALIBRATION = Interface(HINGE.destination, HINGE.path + "/Calibration", HINGE.name + ".Calibration")
DIAGNOSTICS = Interface(ROTATION.destination, "/org/upright/Diagnostics1", "org.upright.Diagnostics1")

CLAIM_ACTION = "net.hadess.SensorProxy.claim-sensor"
ROTATION_ACTION = "org.upright.control-rotation"
MOTION_ACTION = "org.upright.read-motion"

ORIENTATION = "AccelerometerOrientation"
TILT = "AccelerometerTilt"

# The property that carries each kind of sensor's reading, and the one that says it is there.
READING = {
    "Accelerometer": ORIENTATION,
    "Light": "LightLevel",
    "Proximity": "ProximityNear",
    "Compass": "CompassHeading",
}
PRESENCE = {
    "Accelerometer": "HasAccelerometer",
    "Light": "HasAmbientLight",
    "Proximity": "HasProximity",
    "Compass": "HasCompass",
}

# What an accelerometer reads in each pose, in g.
POSES: dict[str, tuple[float, float, float]] = {
    "normal": (0, -1, 0),
    "left-up": (1, 0, 0),
    "bottom-up": (0, 1, 0),
    "right-up": (-1, 0, 0),
    "face-up": (0, 0, 1),
    "face-down": (0, 0, -1),
}
# A whole turn that starts from normal.
FULL_TURN = ("left-up", "bottom-up", "right-up", "normal")
