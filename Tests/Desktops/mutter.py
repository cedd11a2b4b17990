"""GNOME's compositor, unmodified, nested in Xvfb."""

from Desktops.desktop import START_UP, await_name, start_x_server
from Support.machine import Machine
from Support.names import Interface
from Support.waiting import wait_for, wait_until_equal

DISPLAY_CONFIG = Interface(
    "org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig", "org.gnome.Mutter.DisplayConfig"
)
WAYLAND_DISPLAY = "wayland-test"
# The orientation that each Wayland output transform shows.
TRANSFORMS = ("normal", "left-up", "bottom-up", "right-up")


class Mutter:
    """Has a built-in panel of 800x600 and a touch screen, so it rotates. A laptop's has no touch screen."""

    def __init__(self, machine: Machine, is_tablet: bool = True) -> None:
        self._machine = machine
        self._client = machine.session_bus.client()
        start_x_server(machine)
        self.set_orientation_lock(False)
        # Its X11 seat takes a device with this property for a touch screen.
        kind = "TOUCH" if is_tablet else "NONE"
        machine.run("xinput", "set-prop", "--type=atom", "--format=32", "Xvfb mouse", "Wacom Tool Type", kind)
        self.process = machine.spawn(
            *("mutter", "--nested", "--wayland", "--no-x11", "--sm-disable"),
            f"--wayland-display={WAYLAND_DISPLAY}",
            env={"MUTTER_DEBUG_DUMMY_MODE_SPECS": "800x600"},
        )
        await_name(machine.session_bus, DISPLAY_CONFIG.destination, self.process)
        wait_for((machine.folder / WAYLAND_DISPLAY).exists, "mutter's socket", START_UP)

    def orientation(self) -> str:
        _, _, (monitor,), _ = self._client.call(DISPLAY_CONFIG, "GetCurrentState")
        transform: int = monitor[3]
        return TRANSFORMS[transform]

    def await_orientation(self, orientation: str) -> None:
        wait_until_equal(self.orientation, orientation, "mutter's orientation")

    def await_rotating(self, is_rotating: bool = True) -> None:
        """Waits until it has, or has not, taken charge of the panel's orientation."""
        self._client.await_property("PanelOrientationManaged", is_rotating, DISPLAY_CONFIG)

    def set_orientation_lock(self, is_locked: bool) -> None:
        """GNOME's own lock, of which the daemon knows nothing."""
        schema = "org.gnome.settings-daemon.peripherals.touchscreen"
        self._machine.run("gsettings", "set", schema, "orientation-lock", str(is_locked).lower())
