"""The Python example, the commands in docs/dbus.md, and what the manual says that a Flatpak needs."""

import re
import shlex
import signal
import textwrap

import pytest

from Support.app import App
from Support.names import CLAIM_ACTION, DIAGNOSTICS, ROTATION
from Support.programs import PROJECT
from Support.rotation import INTERFACE, LANDSCAPE, restrictions
from Support.waiting import wait_for, wait_until_equal

EXAMPLE = PROJECT / "Examples/landscape.py"


def await_screen(example, orientation):
    line = [f"The screen is {orientation}"]
    wait_until_equal(lambda: example.output().splitlines()[-1:], line, "the example's last line")


def await_masks(machine, *masks):
    wait_until_equal(lambda: [row[2] for row in restrictions(machine.observer)], [*masks], "the restrictions")


def sandbox(machine, page):
    """The address of the system bus as a Flatpak sees it, with only the permission that the page names."""
    [name] = re.findall(r"--system-talk-name=([\w.]+)", (PROJECT / "docs" / page).read_text())
    socket = machine.folder / "sandbox"
    machine.spawn("xdg-dbus-proxy", machine.system_bus.address, socket, "--filter", f"--talk={name}")
    wait_for(socket.exists, "the proxy's socket")
    return f"unix:path={socket}"


@pytest.mark.parametrize("is_sandboxed", [False, True], ids=["plain", "flatpak"])
def test_the_python_example_follows_the_screen_and_holds_landscape(machine, is_sandboxed):
    sensor = machine.add_accelerometer("bottom-up")
    address = sandbox(machine, "dbus.md") if is_sandboxed else machine.system_bus.address
    example = machine.spawn(EXAMPLE, env={"DBUS_SYSTEM_BUS_ADDRESS": address})
    example.await_output("Waiting for uprightd")
    machine.start_daemon()
    await_masks(machine, LANDSCAPE)
    await_screen(example, "landscape-left")
    sensor.hold("left-up")
    machine.observer.await_property("DeviceOrientation", "portrait", ROTATION)
    assert machine.observer.get(INTERFACE, ROTATION) == "landscape-left"
    sensor.hold("normal")
    await_screen(example, "landscape-right")

    machine.stop_daemon()
    sensor.hold("bottom-up")
    machine.start_daemon()
    await_masks(machine, LANDSCAPE)
    await_screen(example, "landscape-left")
    example.stop(signal.SIGINT)
    await_masks(machine)
    sensor.await_rest()
    assert "Traceback" not in example.output()


def test_the_python_example_names_a_refusal(machine):
    machine.start_daemon()
    machine.polkit.deny()
    machine.spawn(EXAMPLE).await_output(CLAIM_ACTION)


@pytest.mark.parametrize(("start", "turned"), [("normal", "left-up"), ("bottom-up", "right-up")])
def test_the_manuals_game_steers_alike_in_both_landscapes(machine, start, turned):
    page = (PROJECT / "docs/dbus.md").read_text()
    code = textwrap.dedent(re.search(r"    import math.*?MainLoop\(\).run\(\)\n", page, re.S)[0])
    sensor = machine.add_accelerometer(start)
    machine.start_daemon()
    address = sandbox(machine, "dbus.md")
    game = machine.spawn("/usr/bin/python3", "-c", code, env={"DBUS_SYSTEM_BUS_ADDRESS": address})
    game.await_output("down +1.00")
    sensor.hold(turned)
    game.await_output("right +1.00")


def test_the_swift_library_works_in_a_flatpak(machine):
    sensor = machine.add_accelerometer("left-up")
    app = App(machine, sandbox(machine, "swift.md"))
    assert app.ask("on-rotate;ready") == "serviceUnavailable"
    machine.start_daemon()
    app.await_answer("state", "portrait portrait unknown")
    app.do("begin a portrait;applied")
    await_masks(machine, ["portrait"])
    sensor.hold("normal")
    app.await_answer("state", "landscape-left portrait anticlockwise")


def test_the_commands_of_the_manual(machine):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", (PROJECT / "docs/dbus.md").read_text(), re.M | re.S)
    [(language, block)] = blocks
    assert language == "sh"
    introspect, lock, monitor = map(shlex.split, block.replace("\\\n", "").splitlines())
    machine.start_daemon()
    tree = machine.run(*introspect).stdout
    assert all(f"interface {interface.name} " in tree for interface in (ROTATION, DIAGNOSTICS))
    watcher = machine.spawn("stdbuf", "-oL", *monitor)
    watcher.await_output("is owned by")

    def lock_is_heard():
        """gdbus subscribes a moment after it has named the owner."""
        machine.observer.call(ROTATION, "Unlock")
        machine.run(*lock)
        return "'InterfaceOrientation': <'portrait'>" in watcher.output()

    wait_for(lock_is_heard, "gdbus monitor to show the lock")
    assert machine.observer.get("Locked", ROTATION)
