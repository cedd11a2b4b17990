"""`uprightctl monitor --live`, in a real terminal."""

import os
import signal

import pytest

from Support.tmux import Terminal
from Support.waiting import wait_for, wait_until_equal


def live(machine):
    terminal = Terminal(machine)
    terminal.uprightctl("monitor", "--live")
    terminal.await_text("q quits")
    return terminal


def marked_edge(terminal):
    """The side of the drawing on which the panel's top edge is."""
    rows = [row[:35] for row in terminal.text().splitlines()[2:17]]
    marks = [(x - 17, y - 7) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    right, down = (sum(mark[axis] for mark in marks) for axis in (0, 1))
    if not marks:
        return None
    return ("right" if right > 0 else "left") if abs(right) > abs(down) else "bottom" if down > 0 else "top"


def test_it_draws_the_device_as_it_is_held_beside_every_reading(machine):
    sensor = machine.add_accelerometer()
    machine.add_light(250)
    machine.add_proximity(200)
    machine.start_daemon()
    terminal = live(machine)
    terminal.await_text("250.0 lux", "near", "y [============|            ]  -9.81", "Roll    0")
    assert marked_edge(terminal) == "top"
    for pose, roll, edge in ("left-up", "90", "right"), ("right-up", "-90", "left"):
        sensor.hold(pose)
        terminal.await_text(pose, f"Roll {roll:>4}")
        assert marked_edge(terminal) == edge
    sensor.hold("face-up")
    terminal.await_text("face-up", "Lean   90", "z [            |============]   9.81")


def test_without_leave_for_samples_it_shows_the_rest_and_says_why(machine):
    sensor = machine.add_accelerometer()
    machine.polkit.deny(action="org.upright.read-motion")
    machine.start_daemon()
    terminal = live(machine)
    terminal.await_text("org.upright.read-motion", "sudo", "normal, vertical")
    sensor.hold("bottom-up")
    wait_until_equal(lambda: marked_edge(terminal), "bottom", "the marked edge")


def test_it_can_be_left_while_polkit_is_asking(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    with machine.polkit.stalled(action="org.upright.read-motion"):
        terminal = live(machine)
        terminal.await_text("asking for a password")
        terminal.press("q")
        terminal.await_text("status 0")


def test_it_waits_for_the_daemon_and_the_sensor(machine):
    terminal = live(machine)
    terminal.await_text("not running")
    machine.start_daemon()
    terminal.await_text("no accelerometer")
    machine.add_accelerometer()
    terminal.await_text("Roll")
    machine.stop_daemon()
    terminal.await_text("not running")
    machine.start_daemon()
    terminal.await_text("Roll")


@pytest.mark.parametrize("ending", ["q", "C-c", "C-\\", signal.SIGTERM, signal.SIGHUP])
def test_every_ending_restores_the_terminal(machine, ending):
    terminal = live(machine)
    assert not terminal.is_restored()
    if isinstance(ending, str):
        terminal.press(ending)
    else:
        os.kill(terminal.pid, ending)
    terminal.await_text("status 0")
    assert terminal.is_restored()


def test_the_loss_of_the_bus_restores_it_too(machine):
    terminal = live(machine)
    machine.system_bus.close()
    terminal.await_text("bus is lost", "status 1")
    assert terminal.is_restored()


def test_ctrl_z_gives_the_terminal_back_until_fg(machine):
    terminal = live(machine)
    terminal.press("C-z")
    terminal.await_text("Stopped")
    assert terminal.is_restored()
    terminal.press("fg", "Enter")
    terminal.await_text("q quits")
    terminal.press("q")
    wait_for(terminal.is_restored, "the terminal to be restored")


def test_it_is_drawn_again_after_the_window_was_small(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    terminal = live(machine)
    terminal.await_text("Rotation:")
    terminal.tmux("resize-window", "-x", "20", "-y", "5")
    terminal.tmux("resize-window", "-x", "80", "-y", "24")
    terminal.await_text("q quits", "Rotation:")


def test_a_pipe_is_refused(machine):
    assert "needs a terminal" in machine.uprightctl("monitor", "--live", status=2).stderr
