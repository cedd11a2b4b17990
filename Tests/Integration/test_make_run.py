"""The script behind `make run`."""

import os
import re
import shlex
import signal
from pathlib import Path

import pytest

from Support.names import NAME
from Support.programs import BIN, PROJECT
from Support.waiting import wait_for


def start(machine):
    """In a process group of its own, as a terminal's job is."""
    script = machine.spawn(PROJECT / "Tests/Scripts/run.sh", BIN, start_new_session=True)
    script.await_output("Press Ctrl-C")
    return script


def test_it_uses_the_machines_accelerometer_on_a_bus_of_its_own(machine):
    accelerometer = machine.add_accelerometer("left-up")
    script = start(machine)
    assert "this machine's accelerometer" in script.output()
    script.await_output("left-up")
    accelerometer.hold("bottom-up")
    script.await_output("bottom-up")
    assert machine.observer.owner_of(NAME) is None
    assert machine.session_bus.observer.owner_of(NAME) is None


def test_without_one_it_simulates_and_the_printed_commands_work(machine):
    script = start(machine)
    assert "simulated" in script.output()
    introspect, monitor = map(
        shlex.split, re.findall(r"^  (gdbus .*|busctl .*)", script.output(), re.MULTILINE)
    )
    assert "HasAccelerometer = true" in machine.run(*introspect).stdout
    machine.spawn(*monitor).await_output("AccelerometerOrientation")
    script.await_output("right-up")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP], ids=["ctrl-c", "terminal-closed"])
def test_it_leaves_nothing_behind(machine, number):
    script = start(machine)
    script.await_output("normal")
    socket = Path(re.search(r"unix:path=(\S+)", script.output())[1])
    children = Path(f"/proc/{script.pid}/task/{script.pid}/children").read_text().split()
    assert len(children) == 3
    os.killpg(script.pid, number)
    assert script.await_exit() == 0
    wait_for(lambda: not any(Path("/proc", child).exists() for child in children), "its children to end")
    assert not socket.parent.exists()
