"""A keyboard, and a touch screen and a pen that lie on the panel, behind /dev/uinput."""

import struct

from Lab.Guest.uinput import EV_ABS, UI_SET_ABSBIT, UI_SET_EVBIT, UI_SET_PROPBIT, InputDevice

EV_KEY, UI_SET_KEYBIT, INPUT_PROP_DIRECT = 1, 0x40045565, 1
BTN_TOOL_PEN, BTN_TOUCH, BTN_STYLUS = 0x140, 0x14A, 0x14B
KEY_O, KEY_LEFTMETA = 24, 125
ABS_X, ABS_Y = 0, 1
RANGE, COUNTS_PER_MM = 1000, 5
# A fifth of the way from the panel's left edge, and a tenth from its top.
SPOT = (EV_ABS, ABS_X, 200), (EV_ABS, ABS_Y, 100)
# Where that is in the picture, which is 640 by 480 when it is not turned.
PIXELS = {"normal": (128, 48), "left-up": (432, 128), "bottom-up": (512, 432), "right-up": (48, 512)}


class Digitizer(InputDevice):
    def __init__(self, name: str, *keys: int) -> None:
        bits = [(UI_SET_EVBIT, EV_ABS), (UI_SET_EVBIT, EV_KEY), (UI_SET_PROPBIT, INPUT_PROP_DIRECT)]
        bits += [(UI_SET_KEYBIT, key) for key in keys] + [(UI_SET_ABSBIT, axis) for axis in (ABS_X, ABS_Y)]
        axes = [struct.pack("H6i", axis, 0, 0, RANGE, 0, 0, COUNTS_PER_MM) for axis in (ABS_X, ABS_Y)]
        super().__init__(name, bits, axes)


class TouchScreen(Digitizer):
    def __init__(self, name: str = "Lab touch screen") -> None:
        super().__init__(name, BTN_TOUCH)

    def point(self) -> None:
        self.emit(*SPOT, (EV_KEY, BTN_TOUCH, 1))
        self.emit((EV_KEY, BTN_TOUCH, 0))


class Pen(Digitizer):
    def __init__(self) -> None:
        super().__init__("Lab pen", BTN_TOOL_PEN, BTN_TOUCH, BTN_STYLUS)

    def point(self) -> None:
        """Hovers, and trembles by a count, since the kernel drops a value that has not changed."""
        for tremble in 1, 0, 1, 0:
            self.emit(
                *((kind, axis, value + tremble) for kind, axis, value in SPOT), (EV_KEY, BTN_TOOL_PEN, 1)
            )
        self.emit((EV_KEY, BTN_TOOL_PEN, 0))


class Keyboard(InputDevice):
    def __init__(self) -> None:
        keys = [(UI_SET_KEYBIT, key) for key in range(1, KEY_LEFTMETA + 1)]
        super().__init__("Lab keyboard", [(UI_SET_EVBIT, EV_KEY), *keys])

    def press_super_and_o(self) -> None:
        for key, is_down in (KEY_LEFTMETA, 1), (KEY_O, 1), (KEY_O, 0), (KEY_LEFTMETA, 0):
            self.emit((EV_KEY, key, is_down))
