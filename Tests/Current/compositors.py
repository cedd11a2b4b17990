"""The compositors of Debian sid, each with one output of 800 by 600.

A headless output is not built in, and mutter, KWin and phosh turn only one that is. So mutter and KWin get a
preloaded library that says it is, and phosh its own debug flag.
"""

import abc
import re

from gi.repository import GLib

from Desktops.desktop import HEADLESS, START_UP, await_name, start_dbusmock
from Desktops.mutter import DISPLAY_CONFIG, TRANSFORMS
from Support.machine import Machine
from Support.names import PROPERTIES
from Support.process import Word
from Support.programs import BIN, PROJECT
from Support.waiting import PATIENCE, wait_for, wait_until_equal

BUILT_IN = PROJECT / ".build/current/built-in.so"
TOUCH_SCREEN_SETTINGS = "org.gnome.settings-daemon.peripherals.touchscreen"
WLROOTS = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}


class Compositor(abc.ABC):
    """Creating one starts it, and whatever makes it follow the sensor."""

    patience = PATIENCE
    start_up = START_UP

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        machine.environment.update(HEADLESS, GTK_A11Y="none", PATH=f"{BIN}:/usr/bin")

    def start(self, *command: Word, **variables: str | None) -> None:
        self.process = self.machine.spawn(*command, env={"LD_PRELOAD": None, **variables})

        def socket() -> str | None:
            assert self.process.poll() is None, f"{command[0]} ended: {self.process.output()[-2000:]}"
            return next((path.name for path in self.machine.folder.glob("wayland-?")), None)

        self.machine.environment["WAYLAND_DISPLAY"] = wait_for(socket, "a Wayland socket", self.start_up)
        wait_for(self.orientations, f"an output of {command[0]}", self.start_up)

    def configure(self, name: str, text: str) -> str:
        """Writes a file under ~/.config, and returns its path."""
        path = self.machine.folder / ".config" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return str(path)

    def orientations(self) -> list[str]:
        """Each output's transform, as the compositor tells it to applications."""
        listing = self.machine.run("wayland-info", "-i", "wl_output", timeout=self.start_up).stdout
        angles = re.findall(r"output_transform: (\w+)", listing)
        return [TRANSFORMS[("normal", "90", "180", "270").index(angle)] for angle in angles]

    def await_orientation(self, *orientations: str) -> None:
        wait_until_equal(self.orientations, list(orientations), "the orientation", self.patience)

    @abc.abstractmethod
    def blank(self, is_blank: bool) -> None: ...


class Gnome(Compositor):
    """What mutter and phosh share."""

    def set_orientation_lock(self, is_locked: bool) -> None:
        self.machine.run(
            "gsettings", "set", TOUCH_SCREEN_SETTINGS, "orientation-lock", str(is_locked).lower()
        )

    def blank(self, is_blank: bool) -> None:
        mode = GLib.Variant("i", 3 if is_blank else 0)
        self.machine.session_bus.observer.call(
            DISPLAY_CONFIG.sibling(PROPERTIES), "Set", "ssv", DISPLAY_CONFIG.name, "PowerSaveMode", mode
        )


class Mutter(Gnome):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.set_orientation_lock(False)
        self.start("mutter", "--headless", "--no-x11", "--virtual-monitor=800x600", LD_PRELOAD=str(BUILT_IN))
        await_name(machine.session_bus, DISPLAY_CONFIG.destination, self.process)


class Phosh(Gnome):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        start_dbusmock(machine, machine.system_bus, "org.freedesktop.login1", "--template", "logind")
        self.set_orientation_lock(False)
        # The lock screen does not turn.
        machine.run("gsettings", "set", "org.gnome.desktop.screensaver", "lock-enabled", "false")
        settings = self.configure("phoc.ini", "[core]\nxwayland=false\n[output:HEADLESS-1]\nmode=800x600\n")
        self.start("phoc", "--config", settings, **WLROOTS)
        variables = {"PHOSH_DEBUG": "fake-builtin", "XDG_CURRENT_DESKTOP": "Phosh:GNOME", "LD_PRELOAD": None}
        shell = machine.spawn("/usr/libexec/phosh", "--unlocked", env=variables)
        await_name(machine.session_bus, DISPLAY_CONFIG.destination, shell)


class KWin(Compositor):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.configure("kwinrc", "[Input]\nTabletMode=on\n")
        self.start(
            *("kwin_wayland", "--virtual", "--width=800", "--height=600"),
            *("--no-lockscreen", "--no-global-shortcuts", "--no-kactivities"),
            LD_PRELOAD=str(BUILT_IN),
            KWIN_COMPOSE="Q",
            QT_FORCE_STDERR_LOGGING="1",
        )

    def blank(self, is_blank: bool) -> None:
        mode = "off" if is_blank else "on"
        self.machine.run("kscreen-doctor", "--dpms", mode, env={"QT_QPA_PLATFORM": "wayland"})


class Sway(Compositor):
    def __init__(
        self, machine: Machine, configuration: str = "exec uprightctl autorotate", backend: str = "headless"
    ) -> None:
        super().__init__(machine)
        basics = "xwayland disable\nswaybg_command -\noutput * mode --custom 800x600\n"
        settings = self.configure("sway/config", basics + configuration)
        self.start("sway", "--config", settings, **WLROOTS | {"WLR_BACKENDS": backend})
        machine.environment["SWAYSOCK"] = str(next(machine.folder.glob("sway-ipc*")))

    def blank(self, is_blank: bool) -> None:
        self.machine.run("swaymsg", "output * power", "off" if is_blank else "on")


class Wlroots(Sway):
    """The same sway, through wlr output management."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, "exec uprightctl autorotate --desktop wlroots")
