"""QtSensors' stock backend gets orientation and lux."""

import pytest

from Desktops.desktop import PYTHON, START_UP

APPLICATION = """
from {binding}.QtCore import QCoreApplication
from {binding}.QtSensors import QLightSensor, QOrientationSensor

NAMES = "Undefined TopUp TopDown LeftUp RightUp FaceUp FaceDown".split()

def turned():
    value = orientation.reading().orientation()
    print("orientation", NAMES[getattr(value, "value", value)], flush=True)

application = QCoreApplication([])
orientation, light = QOrientationSensor(), QLightSensor()
orientation.readingChanged.connect(turned)
light.readingChanged.connect(lambda: print("lux", light.reading().lux(), flush=True))
orientation.start()
light.start()
application.exec()
"""


@pytest.mark.parametrize("binding", ["PyQt5", "PyQt6"])
def test_an_application_gets_orientation_and_lux(machine, binding):
    accelerometer, light = machine.add_accelerometer(), machine.add_light(100)
    machine.start_daemon()
    application = machine.spawn(PYTHON, "-c", APPLICATION.format(binding=binding))
    application.await_output("orientation TopUp", START_UP)
    application.await_output("lux 100.0")
    for pose, name in ("left-up", "LeftUp"), ("bottom-up", "TopDown"), ("right-up", "RightUp"):
        accelerometer.hold(pose)
        application.await_output(f"orientation {name}")
    light.report(321)
    application.await_output("lux 321.0")
