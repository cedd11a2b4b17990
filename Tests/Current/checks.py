"""What every compositor must do. Each check starts and ends with the device and the picture at left-up."""

import time

from Current.compositors import Compositor
from Support.client import Turnable
from Support.names import ROTATION
from Support.rotation import DEVICE, LANDSCAPE, restrict, unrestrict
from Support.waiting import HOLD


def turn(compositor: Compositor, sensor: Turnable, *poses: str) -> None:
    for pose in poses:
        sensor.hold(pose)
        compositor.await_orientation(pose)


def check_that_it_stays(compositor: Compositor, orientation: str) -> None:
    time.sleep(HOLD)
    assert compositor.orientations() == [orientation]


def check_turns(compositor: Compositor, sensor: Turnable) -> None:
    turn(compositor, sensor, *("bottom-up", "right-up", "normal", "left-up") * 2)
    sensor.hold("face-up")
    check_that_it_stays(compositor, "left-up")
    sensor.hold("left-up")


def check_the_lock(compositor: Compositor, sensor: Turnable) -> None:
    machine = compositor.machine
    machine.uprightctl("lock")
    sensor.hold("right-up")
    machine.observer.await_property(DEVICE, "portrait-upside-down", ROTATION)
    check_that_it_stays(compositor, "left-up")
    machine.uprightctl("unlock")
    compositor.await_orientation("right-up")
    turn(compositor, sensor, "left-up")


def check_a_restriction(compositor: Compositor, sensor: Turnable) -> None:
    app = compositor.machine.client()
    cookie = restrict(app, *LANDSCAPE)
    compositor.await_orientation("normal")
    turn(compositor, sensor, "bottom-up")
    sensor.hold("left-up")
    app.await_property(DEVICE, "portrait", ROTATION)
    check_that_it_stays(compositor, "bottom-up")
    unrestrict(app, cookie)
    compositor.await_orientation("left-up")


def check_a_turn_while_blanked(compositor: Compositor, sensor: Turnable) -> None:
    compositor.blank(True)
    sensor.hold("right-up")
    # Some release the sensor while the screen is off, so there is nothing to wait for.
    time.sleep(HOLD)
    compositor.blank(False)
    compositor.await_orientation("right-up")
    turn(compositor, sensor, "left-up")


def check_a_restart_of_the_daemon(compositor: Compositor, sensor: Turnable) -> None:
    compositor.machine.stop_daemon()
    sensor.hold("bottom-up")
    compositor.machine.start_daemon()
    compositor.await_orientation("bottom-up")
    turn(compositor, sensor, "left-up")


CHECKS = (
    check_turns,
    check_the_lock,
    check_a_restriction,
    check_a_turn_while_blanked,
    check_a_restart_of_the_daemon,
)
