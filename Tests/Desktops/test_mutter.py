"""GNOME rotates its screen."""

from Desktops.mutter import Mutter
from Support.names import FULL_TURN, TILT
from Support.waiting import HOLD


def turn(accelerometer, mutter, *poses):
    for pose in poses:
        accelerometer.hold(pose)
        mutter.await_orientation(pose)


def test_it_follows_every_turn_and_stays_when_laid_flat(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    mutter = Mutter(machine)
    mutter.await_rotating()
    turn(accelerometer, mutter, *FULL_TURN, "left-up")
    accelerometer.hold("face-up")
    machine.observer.await_property(TILT, "face-up")
    machine.observer.listen(HOLD)
    assert mutter.orientation() == "left-up"


def test_it_follows_again_after_the_sensor_is_replugged(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    mutter = Mutter(machine)
    mutter.await_rotating()
    turn(accelerometer, mutter, "right-up")
    accelerometer.unplug()
    mutter.await_rotating(False)
    accelerometer = machine.add_accelerometer("bottom-up")
    mutter.await_orientation("bottom-up")
    turn(accelerometer, mutter, *FULL_TURN)


def test_it_follows_a_late_sensor_and_a_restarted_daemon(machine):
    machine.start_daemon()
    mutter = Mutter(machine)
    machine.polkit.await_question()
    accelerometer = machine.add_accelerometer("right-up")
    mutter.await_orientation("right-up")
    machine.stop_daemon()
    mutter.await_rotating(False)
    accelerometer.hold("bottom-up")
    machine.start_daemon()
    mutter.await_orientation("bottom-up")
