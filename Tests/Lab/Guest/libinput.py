"""A built-in keyboard, and real libinput standing in for the compositor that reads it."""

import time
from pathlib import Path

from Lab.Guest.kernel import PROBING
from Lab.Guest.uinput import EV_SW, UI_SET_EVBIT, UI_SET_SWBIT, InputDevice
from Support.process import Process
from Support.waiting import wait_for

EV_KEY, KEY_A, UI_SET_KEYBIT, BUS_I8042 = 1, 30, 0x40045565, 0x11


class Keyboard(InputDevice):
    """libinput takes one on this bus for built in."""

    def __init__(self, switch: int | None = None) -> None:
        keys = [(UI_SET_KEYBIT, key) for key in range(1, 89)]
        switches = [] if switch is None else [(UI_SET_EVBIT, EV_SW), (UI_SET_SWBIT, switch)]
        super().__init__("Lab keyboard", [(UI_SET_EVBIT, EV_KEY), *keys, *switches], bus=BUS_I8042)

    def press(self) -> None:
        self.emit((EV_KEY, KEY_A, 1))
        self.emit((EV_KEY, KEY_A, 0))


class Compositor(Process):
    # Seconds for a key to come through, after which it counts as dropped.
    DELIVERY = 1.5

    def __init__(self, keyboard: Keyboard, log: Path) -> None:
        super().__init__(["stdbuf", "-oL", "libinput", "debug-events"], log)
        self._keyboard = keyboard
        self.await_keyboard(works=True)

    def hears_keys(self, within: float = DELIVERY) -> bool:
        before, deadline = self._keys(), time.monotonic() + within
        while self._keys() == before and time.monotonic() < deadline:
            self._keyboard.press()
            time.sleep(0.1)
        return self._keys() > before

    def await_keyboard(self, works: bool) -> None:
        state = "work" if works else "be off"
        wait_for(lambda: self.hears_keys() == works, f"the keyboard to {state}", PROBING)

    def _keys(self) -> int:
        return self.output().count("KEYBOARD_KEY")
