"""Rotation, the lock and a restriction reach the real output of each current compositor."""

import pytest

from Current.checks import CHECKS, check_that_it_stays
from Current.compositors import KWin, Mutter, Phosh, Sway, Wlroots


@pytest.mark.parametrize("kind", [Mutter, KWin, Phosh, Sway, Wlroots])
def test_the_output_follows(machine, sensor, kind):
    compositor = kind(machine)
    compositor.await_orientation("left-up")
    for check in CHECKS:
        check(compositor, sensor)


def test_gnomes_own_lock_holds_too(machine, sensor):
    mutter = Mutter(machine)
    mutter.await_orientation("left-up")
    mutter.set_orientation_lock(True)
    # mutter gives no sign of having read the setting.
    check_that_it_stays(mutter, "left-up")
    sensor.hold("right-up")
    check_that_it_stays(mutter, "left-up")
    mutter.set_orientation_lock(False)
    mutter.await_orientation("right-up")
