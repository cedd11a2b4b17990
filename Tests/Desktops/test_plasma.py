"""Plasma 5 rotates its screen: kded's kscreen module, on libkscreen's own fake display."""

from Desktops.plasma import BACKEND, ROTATIONS, start_plasma
from Support.names import FULL_TURN, ORIENTATION
from Support.waiting import wait_until_equal


def test_it_follows_every_turn(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    start_plasma(machine)
    machine.observer.await_property(ORIENTATION, "normal")

    def orientation():
        (config,) = machine.session_bus.observer.call(BACKEND, "getConfig")
        return ROTATIONS[int(config["outputs"][0]["rotation"])]

    for pose in FULL_TURN:
        accelerometer.hold(pose)
        wait_until_equal(orientation, pose, "the panel's rotation")
