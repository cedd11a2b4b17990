"""Huge arguments, blocked files and a lack of memory do not stop the daemon from answering or ending."""

import contextlib
import os
import resource
import shutil
import signal
from pathlib import Path

import pytest

from Support.names import NAME, PROPERTIES, ROTATION, SENSORS
from Support.programs import SANITIZED, UPRIGHTD
from Support.rotation import SUPPORTED, restrict
from Support.waiting import wait_for

MARKS = "a" + "\u0301" * 20000 + "\u0316" * 20000


@pytest.mark.parametrize(
    "call",
    [
        (ROTATION, "Restrict", "ass", ["portrait", MARKS], ""),
        (ROTATION, "UpdateRestriction", "uas", 1, [MARKS]),
        (ROTATION, "LockTo", "s", MARKS),
        (SENSORS.sibling(PROPERTIES), "Get", "ss", NAME, MARKS),
        (SENSORS.sibling(PROPERTIES), "GetAll", "s", MARKS),
    ],
    ids=lambda call: call[1],
)
def test_long_text_is_refused_by_its_size(machine, call):
    machine.start_daemon()
    assert "256 bytes" in machine.client().error_of(*call).message


def test_a_background_session_leaves_the_active_one_its_restrictions(machine):
    logind = machine.start_logind()
    machine.start_daemon(config="[Authorization]\nRequirePolkit=no")
    for client in [machine.client() for _ in range(32)]:
        for _ in range(32):
            restrict(client, "portrait")
    logind.activate("c2")
    wait_for(lambda: len(machine.observer.get(SUPPORTED, ROTATION)) == 4, "the switch")
    assert restrict(machine.client(), "portrait")


@pytest.mark.parametrize("flag", ["--config", "--simulate-from"])
@pytest.mark.parametrize("has_writer", [False, True])
def test_sigterm_ends_the_wait_for_a_fifo(machine, flag, has_writer):
    fifo = machine.folder / "fifo"
    os.mkfifo(fifo)
    daemon = machine.spawn_daemon(flag, fifo)
    wait_for(lambda: str(fifo) in daemon.open_files(), "the FIFO to be opened")
    with fifo.open("w") if has_writer else contextlib.nullcontext():
        assert daemon.stop() == 0


def test_a_fifo_that_is_written_late_is_read_whole(machine):
    fifo = machine.folder / "fifo"
    os.mkfifo(fifo)
    daemon = machine.spawn_daemon("--config", fifo)
    fifo.write_text("[Light]\nSmothing=off\n")
    daemon.await_output("Smothing")


def test_a_reload_does_not_wait_for_a_fifo(machine):
    daemon = machine.start_daemon(config="")
    machine.config_file.unlink()
    os.mkfifo(machine.config_file)
    daemon.send_signal(signal.SIGHUP)
    daemon.await_output("not a regular file")


def test_a_blocked_log_stops_nothing(machine):
    accelerometer = machine.add_accelerometer()
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb"), os.fdopen(writer, "wb") as log:
        filler = os.open(f"/proc/self/fd/{writer}", os.O_WRONLY | os.O_NONBLOCK)
        with contextlib.suppress(BlockingIOError):
            while os.write(filler, b"\n" * 512):
                pass
        os.close(filler)
        machine.start_daemon("--verbose", stderr=log)
        machine.claimant().turn(accelerometer, "left-up")
        assert machine.stop_daemon() == 0


@pytest.mark.skipif(SANITIZED, reason="a sanitizer cannot run under a limit on address space")
def test_it_exits_when_a_message_does_not_fit_in_memory(machine):
    daemon = machine.start_daemon()
    limit = int(Path(f"/proc/{daemon.pid}/statm").read_text().split()[0]) * resource.getpagesize() + (2 << 20)
    resource.prlimit(daemon.pid, resource.RLIMIT_AS, (limit, limit))
    machine.client().send(SENSORS.sibling(PROPERTIES), "Get", "ss", NAME, "x" * (16 << 20))
    assert daemon.await_exit() == 1
    assert "Out of memory" in daemon.output()


def test_a_private_prefix_has_its_own_configuration(machine):
    machine.add_accelerometer()
    for folder in "bin", "etc/upright":
        (machine.folder / folder).mkdir(parents=True)
    (machine.folder / "etc/upright/upright.conf").write_text("[Accelerometer]\nSensor=off\n")
    machine.start_daemon(program=shutil.copy(UPRIGHTD, machine.folder / "bin"))
    assert machine.observer.get("HasAccelerometer") is False
