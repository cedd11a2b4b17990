"""Shorthand for org.upright.Rotation1 and the built-in panel."""

from Support.client import Client
from Support.hardware import Hardware
from Support.names import ROTATION

DEVICE = "DeviceOrientation"
INTERFACE = "InterfaceOrientation"
SUPPORTED = "SupportedOrientations"

LANDSCAPE = ["landscape-left", "landscape-right"]
ALL = ["portrait", "portrait-upside-down", *LANDSCAPE]

# The configuration of a portrait panel. More keys of the section can be appended.
TALL = "[Rotation]\nPanelShape = portrait\n"


def add_connector(hardware: Hardware, name: str, *modes: str) -> None:
    status = "connected" if modes else "disconnected"
    hardware.add_device("drm", f"card0-{name}", {"status": status, "modes": "\n".join(modes)})


def restrict(client: Client, *orientations: str, reason: str = "a test") -> int:
    """Returns the cookie."""
    return int(client.call(ROTATION, "Restrict", "ass", orientations, reason)[0])


def unrestrict(client: Client, cookie: int) -> None:
    client.call(ROTATION, "Unrestrict", "u", cookie)


def restrictions(client: Client) -> list[tuple[int, str, list[str], str]]:
    """Each one's cookie, owner, orientations and reason."""
    return list(client.call(ROTATION, "ListRestrictions")[0])
