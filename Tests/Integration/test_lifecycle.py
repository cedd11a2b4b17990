"""Starting, being replaced and ending."""

import re
import signal

import pytest

from Support.names import BUS, NAME, ORIENTATION, PRESENCE
from Support.programs import UPRIGHTD


def test_help_names_every_flag(machine):
    text = machine.run(UPRIGHTD, "--help").stdout
    for flag in "verbose", "replace", "session", "simulate", "simulate-from", "config", "version", "help":
        assert re.search(rf"--{flag}\s", text)


def test_version(machine):
    assert re.fullmatch(r"uprightd .*\d+\.\d+\.\d+\n", machine.run(UPRIGHTD, "--version").stdout)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["--verbos"], "--verbose"), (["--config"], "--config"), (["sideways"], "sideways")],
)
def test_a_usage_error_says_what_is_wrong(machine, arguments, complaint):
    done = machine.run(UPRIGHTD, *arguments, status=2)
    assert complaint in done.stderr
    assert done.stdout == ""


def test_no_bus_says_what_to_do(machine):
    nowhere = {"DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={machine.folder}/no-bus"}
    complaint = machine.run(UPRIGHTD, env=nowhere, status=1).stderr
    assert "system bus" in complaint
    assert "--session" in complaint


def test_a_second_instance_says_what_to_do_and_leaves_the_first_alone(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    machine.start_daemon()
    client = machine.claimant()
    complaint = machine.run(UPRIGHTD, status=1).stderr
    assert NAME in complaint
    assert "--replace" in complaint
    assert accelerometer.buffer_is_on()
    client.turn(accelerometer, "left-up")


@pytest.mark.parametrize("flag", ["--replace", "-r"])
def test_replacing_never_leaves_the_name_without_an_owner(machine, flag):
    accelerometer = machine.add_accelerometer()
    first = machine.start_daemon()
    client = machine.claimant()
    client.watch_owner()
    machine.start_daemon(flag)
    assert first.await_exit() == 0
    client.claim().turn(accelerometer, "left-up")
    assert client.owners() == [client.owner_of(NAME)]


def test_an_owner_that_refuses_replacement_is_reported(machine):
    machine.observer.call(BUS, "RequestName", "su", NAME, 0)
    complaint = machine.run(UPRIGHTD, "--replace", status=1).stderr
    assert NAME in complaint
    assert "Stop it" in complaint


def test_the_session_bus_needs_no_polkit(machine):
    accelerometer = machine.add_accelerometer()
    machine.polkit.deny()
    machine.start_daemon("--session")
    machine.session_bus.client().claim().turn(accelerometer, "left-up")
    assert machine.polkit.questions == []
    assert machine.observer.owner_of(NAME) is None


def test_the_first_instant_on_the_bus_is_already_right(machine):
    machine.add_accelerometer("left-up")
    machine.add_light()
    machine.add_proximity()
    machine.add_compass()
    for _ in range(10):
        client = machine.client()
        client.watch_owner()
        machine.spawn_daemon()
        assert client.read_until(client.owners)
        assert all(client.get(presence) for presence in PRESENCE.values())
        assert client.claim().get(ORIENTATION) == "left-up"
        assert machine.stop_daemon() == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
def test_a_signal_ends_it_cleanly_while_claimed(machine, number):
    machine.add_accelerometer()
    machine.add_light()
    machine.start_daemon()
    machine.claimant().claim("Light")
    assert machine.stop_daemon(number) == 0


def test_it_exits_when_the_bus_goes_away(machine):
    machine.add_accelerometer()
    daemon = machine.start_daemon()
    machine.claimant()
    machine.system_bus.process.kill()
    assert daemon.await_exit() >= 0
    assert "bus" in daemon.output()
