"""Commands that run until they are stopped carry on through faults that pass, and say so once."""

import fcntl
import os
import resource
import subprocess
from pathlib import Path

import pytest

from Support.names import CLAIM_ACTION, ROTATION
from Support.programs import BIN, SANITIZER, UPRIGHTCTL
from Support.rotation import SUPPORTED
from Support.waiting import wait_for

AUTOROTATE = (UPRIGHTCTL, "autorotate", "--desktop", "none")
FOLLOWERS = [AUTOROTATE, (UPRIGHTCTL, "monitor"), (BIN / "monitor-sensor",)]
RESTRICT = (UPRIGHTCTL, "restrict", "portrait,portrait-upside-down", "--", "cat")


def start_all(machine):
    """The three that follow the sensor, and then `restrict`."""
    return [machine.spawn(*command, stdin=subprocess.PIPE) for command in [*FOLLOWERS, RESTRICT]]


def await_all(machine, tools, pose):
    for tool in tools[:-1]:
        tool.await_output(pose)
    machine.observer.await_property(SUPPORTED, ["portrait", "portrait-upside-down"], ROTATION)


def finish(tools, complaint):
    for tool in tools:
        assert tool.poll() is None
        assert tool.output().count(complaint) == 1, tool.output()
        tool.stdin.close()


def test_a_stalled_daemon(machine):
    machine.add_accelerometer("left-up")
    with machine.start_daemon().frozen():
        tools = start_all(machine)
        for tool in tools:
            tool.await_output("did not answer")
    await_all(machine, tools, "left-up")
    finish(tools, "did not answer")


def test_a_polkit_that_cannot_be_asked(machine):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    machine.stop_polkit()
    tools = start_all(machine)
    for tool in tools:
        tool.await_output("could not be asked")
    machine.start_polkit()
    await_all(machine, tools, "left-up")
    finish(tools, "could not be asked")


def test_a_restart_while_another_session_is_in_front(machine):
    sensor, logind = machine.add_accelerometer("left-up"), machine.start_logind()
    machine.start_daemon()
    tools = start_all(machine)
    await_all(machine, tools, "left-up")
    logind.activate("c2")
    machine.polkit.deny()
    machine.stop_daemon()
    sensor.hold("right-up")
    machine.start_daemon()
    for tool in tools:
        tool.await_output("polkit did not allow")
    machine.polkit.allow()
    logind.activate("c1")
    await_all(machine, tools, "right-up")
    finish(tools, "polkit did not allow")


def test_restrict_gives_up_on_a_fault_that_lasts_and_runs_nothing(machine):
    machine.start_daemon()
    machine.stop_polkit()
    done = machine.uprightctl("restrict", "portrait", "--", "echo", "ran", status=1)
    assert done.stdout == ""
    assert "did not run the command: Polkit could not be asked" in done.stderr


def test_restrict_fails_at_a_refusal_that_follows_a_fault(machine):
    machine.polkit.deny()
    with machine.start_daemon().frozen():
        tool = machine.spawn(*RESTRICT)
        tool.await_output("did not answer")
    assert tool.await_exit() == 1
    assert "restrict: polkit did not allow" in tool.output()


def test_a_restart_brings_no_password_prompt(machine):
    machine.start_daemon()
    tool = machine.spawn(*RESTRICT, stdin=subprocess.PIPE)
    await_all(machine, [tool], None)
    machine.stop_daemon()
    machine.start_daemon()
    await_all(machine, [tool], None)
    assert [question.may_interact for question in machine.polkit.questions] == [True, False]
    tool.stdin.close()


def test_a_session_switch_brings_a_retry_forward(machine):
    """The timer alone would take over a minute for this many retries."""
    machine.add_accelerometer()
    logind = machine.start_logind()
    machine.polkit.deny()
    tool = machine.spawn(*AUTOROTATE)
    tool.await_output("not running")
    machine.start_daemon()
    tool.await_output("polkit did not allow")

    def switch():
        logind.activate("c2")
        logind.activate("c1")
        return sum(question.action == CLAIM_ACTION for question in machine.polkit.questions) > 10

    wait_for(switch, "ten retries")


def test_autorotate_outlasts_a_full_disk_under_its_log(machine):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    with Path("/dev/full").open("w") as full:
        tool = machine.spawn(*AUTOROTATE, "--exec", 'echo "hook $UPRIGHT_ORIENTATION" >&2', stdout=full)
    for pose in "normal", "left-up", "bottom-up":
        sensor.hold(pose)
        tool.await_output(f"hook {pose}")
    assert tool.output().count("No space left") == 1


def turn_with_a_hook(machine, **options):
    """Runs `autorotate` through three poses. Its hook writes nothing but a file's name."""
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    tool = machine.spawn(*AUTOROTATE, "--exec", f"touch {machine.folder}/$UPRIGHT_ORIENTATION", **options)
    for pose in "normal", "left-up", "bottom-up":
        sensor.hold(pose)
        wait_for((machine.folder / pose).exists, f"the hook for {pose}")
    assert tool.stop() == 0
    return tool.output()


@pytest.mark.parametrize(("streams", "notes"), [(["stdout"], 1), (["stdout", "stderr"], 0)])
def test_autorotate_outlasts_a_log_that_nobody_reads(machine, streams, notes):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb"), os.fdopen(writer, "wb", buffering=0) as log:
        log.write(bytes(fcntl.fcntl(log, fcntl.F_GETPIPE_SZ)))
        assert turn_with_a_hook(machine, **dict.fromkeys(streams, log)).count("nothing is reading") == notes


@pytest.mark.skipif(SANITIZER == "thread", reason="the limit cuts short a file that ThreadSanitizer maps")
def test_autorotate_outlasts_a_log_at_its_size_limit(machine):
    with (machine.folder / "full.log").open("wb", buffering=0) as log:
        log.write(bytes(4096))
        said = turn_with_a_hook(
            machine, stdout=log, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        )
    assert said.count("File too large") == 1


def test_a_hook_that_hangs_is_killed(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    assert "hook hung" in machine.run(*AUTOROTATE, "--once", "--exec", "exec sleep 600", status=1).stderr
