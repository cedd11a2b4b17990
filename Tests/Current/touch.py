"""Compositors whose real libinput has a mocked touch screen, and a window that says where a finger lands."""

import os
import pwd
import re
import struct
import time

from Current.compositors import WLROOTS, Compositor
from Support.machine import Machine
from Support.process import Process, Word
from Support.programs import PROJECT, UMOCKDEV_PRELOAD
from Support.waiting import wait_for, wait_until_equal

SHIM = PROJECT / ".build/current/touch-screen.so"
NODE = "/dev/input/event5"
DEVICE = f"""P: /devices/platform/ts/input/input5/event5
N: input/event5
E: SUBSYSTEM=input
E: DEVNAME={NODE}
E: MAJOR=13
E: MINOR=69
E: ID_INPUT=1
E: ID_INPUT_TOUCHSCREEN=1
E: USEC_INITIALIZED=1
A: dev=13:69

P: /devices/platform/ts/input/input5
E: SUBSYSTEM=input
E: ID_INPUT=1
E: ID_INPUT_TOUCHSCREEN=1
A: name=Mock Touch & Screen
"""
EV_SYN, EV_KEY, EV_ABS, ABS_X, ABS_Y, BTN_TOUCH = 0, 1, 3, 0, 1, 330
# Where the spot at 10% and 20% of the glass lies in a window that fills a panel of 1280 by 720.
PIXELS = {"normal": (128, 144), "left-up": (576, 128), "bottom-up": (1152, 576), "right-up": (144, 1152)}


class TouchCompositor(Compositor):
    """It starts nothing by itself. Nothing but its process says which compositor it is."""

    command: tuple[Word, ...]

    def __init__(self, machine: Machine, *arguments: Word, **properties: str) -> None:
        """The arguments are the compositor's, and the properties the touch screen's in udev."""
        super().__init__(machine)
        self.command += arguments
        machine.testbed.add_from_string(DEVICE)
        for key, value in properties.items():
            machine.testbed.set_property("/sys/devices/platform/ts/input/input5/event5", key, value)
        # libinput takes only a device that udev has recorded.
        record = machine.root / "run/udev/data/c13:69"
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text("I:1\n")
        self._node: int = machine.testbed.get_dev_fd(NODE)
        self.prepare()
        self.log_in()

    def prepare(self) -> None:
        """Writes the owner's configuration."""

    def log_in(self) -> None:
        variables = WLROOTS | {"WLR_BACKENDS": "headless,libinput", "WLR_HEADLESS_OUTPUTS": "1"}
        variables |= {"LIBSEAT_BACKEND": "noop", "LD_PRELOAD": f"{SHIM} {UMOCKDEV_PRELOAD}"}
        self.start(*self.command, WAYLAND_DISPLAY=None, **variables)
        self._window: Process | None = None

    def log_out(self) -> None:
        self.process.stop()
        wait_for(lambda: not list(self.machine.folder.glob("wayland-?")), "the socket to go")

    def touched(self) -> tuple[int, ...]:
        """Taps the spot, and returns where the latest tap has landed."""
        # The window opens only now, because wayfire leaves it too small if it opens during a turn.
        if self._window is None:
            self._window = self.machine.spawn("stdbuf", "-oL", "wev", env={"LD_PRELOAD": None})
            self._window.await_output("configure", self.start_up)
        self._emit((EV_ABS, ABS_X, 100), (EV_ABS, ABS_Y, 200), (EV_KEY, BTN_TOUCH, 1))
        self._emit((EV_KEY, BTN_TOUCH, 0))
        spots = re.findall(r"wl_touch\] down:.* x, y: ([\d.]+), ([\d.]+)", self._window.output())
        return tuple(round(float(number)) for number in spots[-1]) if spots else ()

    def await_touch(self, orientation: str) -> None:
        wait_until_equal(self.touched, PIXELS[orientation], "where the finger lands")

    def blank(self, is_blank: bool) -> None:
        raise NotImplementedError

    def _emit(self, *events: tuple[int, int, int]) -> None:
        seconds, microseconds = divmod(time.monotonic_ns() // 1000, 1_000_000)
        packed = (struct.pack("llHHi", seconds, microseconds, *event) for event in (*events, (EV_SYN, 0, 0)))
        os.write(self._node, b"".join(packed))


class Labwc(TouchCompositor):
    command = ("labwc",)

    def prepare(self) -> None:
        rule = '<windowRule identifier="*"><action name="ToggleFullscreen"/></windowRule>'
        touch = '<touch deviceName="" mapToOutput=""/>'
        self.configure(
            "labwc/rc.xml", f"<labwc_config>{touch}<windowRules>{rule}</windowRules></labwc_config>"
        )


class Wayfire(TouchCompositor):
    # It refuses to run as root.
    command = ("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "wayfire")

    def prepare(self) -> None:
        self.configure(
            "wayfire.ini",
            "[core]\nplugins = autostart \\\n  window-rules grid\nxwayland = false\n"
            "[autostart]\nautostart_wf_shell = false\n[grid]\nduration = 0\n"
            "[window-rules]\nfill = on created then maximize",
        )
        node = (self.machine.root / NODE.lstrip("/")).resolve()
        owner = str(pwd.getpwnam("nobody").pw_uid)
        self.machine.run(
            "chown", "-R", owner, self.machine.folder, self.machine.root, node, env={"LD_PRELOAD": None}
        )


class Cage(TouchCompositor):
    command = ("cage", "--")
