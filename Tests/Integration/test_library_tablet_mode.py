"""OrientationMonitor.isTabletMode: the kernel's switch where an app may read one, and otherwise the hinge."""

import os

import pytest

from Support.app import App
from Support.convertible import Convertible
from Support.names import CLAIM_ACTION


class Switch:
    """A tablet-mode switch. Its node is a FIFO, which is silent until the switch is set."""

    def __init__(self, machine, is_on, udev_property=None):
        self.machine = machine
        self.node = machine.root / "dev/input/event7"
        parent = machine.add_device("input", "input7", {"capabilities/sw": "2"})
        event = machine.add_device("input", "event7", {}, {"ID_INPUT": "1", "ID_INPUT_SWITCH": "1"}, parent)
        (event.directory / "dev").write_text("13:71\n")
        (event.directory / "device").symlink_to("..")
        if udev_property:
            (machine.root / "run/udev/data/c13:71").write_text(f"I:1\nE:{udev_property}\n")
        staged = machine.root / "dev/staged"
        os.mkfifo(staged)
        self.writer = os.open(staged, os.O_RDWR)
        machine.keep(self)
        self.set(is_on)
        staged.rename(self.node)

    def set(self, is_on):
        script = self.machine.folder / "switch.ioctl"
        script.write_text(f"EVIOCGSW 8 0{2 * is_on}{'00' * 7}\n")
        self.machine.testbed.load_ioctl("/dev/input/event7", str(script))
        os.write(self.writer, bytes(24))

    def close(self):
        os.close(self.writer)


@pytest.fixture
def laptop(machine):
    for folder in "dev/input", "run/udev/data":
        (machine.root / folder).mkdir(parents=True, exist_ok=True)
    laptop = Convertible(machine)
    machine.start_daemon()
    return laptop


def test_an_observer_follows_the_hinge_which_is_read_only_meanwhile(machine, laptop):
    app = App(machine)
    app.do("observe-tablet")
    laptop.fold()
    app.await_events("laptop", "tablet")
    laptop.open()
    app.await_events("laptop", "tablet", "laptop")
    app.do("stop-observing")
    laptop.fold()
    laptop.base.await_rest()


def test_it_is_known_once_the_monitor_is_ready_and_false_without_the_daemon(machine, laptop):
    laptop.fold()
    app = App(machine)
    assert app.ask("ready;tablet") == "true"
    machine.stop_daemon()
    app.await_answer("tablet", "false")
    machine.start_daemon()
    app.await_answer("tablet", "true")


def test_a_refusal_means_laptop(machine, laptop):
    laptop.fold()
    machine.polkit.deny(action=CLAIM_ACTION)
    assert App(machine).ask("ready;tablet") == "false"


def test_a_switch_overrules_the_hinge_for_as_long_as_it_is_there(machine, laptop):
    laptop.fold()
    app = App(machine)
    app.do("ready;observe-tablet")
    switch = Switch(machine, is_on=False)
    app.await_events("tablet", "laptop")
    switch.node.unlink()
    app.await_events("tablet", "laptop", "tablet")


@pytest.mark.parametrize(
    ("udev_property", "answer"),
    [("ID_INPUT_SWITCH=1", "true"), ("ID_INPUT_SWITCH=0", "false"), ("LIBINPUT_IGNORE_DEVICE=1", "false")],
)
def test_a_switch_counts_unless_it_is_hidden_from_libinput(machine, laptop, udev_property, answer):
    Switch(machine, is_on=True, udev_property=udev_property)
    # umockdev 0.17 does not redirect udev's database.
    script = f'mount --bind "{machine.root}/run" /run && exec "$@"'
    private = "unshare", "--map-current-user", "--keep-caps", "--mount", "sh", "-c", script, "sh"
    if machine.run(*private, "true", status=None).returncode != 0:
        pytest.skip("this user may not make a mount namespace")
    assert App(machine, under=private).ask("ready;tablet") == answer
