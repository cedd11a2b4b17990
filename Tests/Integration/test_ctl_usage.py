"""What every command has in common."""

import os
import re
import signal
import subprocess

import pytest

from Support.programs import BIN, SANITIZED, UPRIGHTCTL
from Support.rotation import restrict
from Support.terminal import run_on_terminal


def test_every_command_has_help_with_an_example_that_fits_a_terminal(machine):
    overview = machine.uprightctl("--help").stdout
    commands = re.findall(r"^  ([a-z]+)  ", overview, re.MULTILINE)
    assert {"status", "monitor", "replay", "sensors", "doctor", "record", "restrict"} <= set(commands)
    texts = {f"uprightctl {name}": machine.uprightctl(name, "--help").stdout for name in commands}
    texts["monitor-sensor"] = machine.run(BIN / "monitor-sensor", "--help").stdout
    for invocation, text in {**texts, "uprightctl": overview}.items():
        assert invocation in text.partition("Example:\n")[2]
        assert [line for line in text.splitlines() if len(line) > 80] == []
    assert machine.uprightctl("help", "doctor").stdout == texts["uprightctl doctor"]


def test_all_output_fits_a_terminal_of_80_columns(machine):
    machine.add_accelerometer(
        "right-up", name="an-accelerometer-with-a-name-that-is-longer-than-any-real-one"
    )
    machine.add_light(120000)
    machine.start_daemon(
        config="[Rotation]\nDefaultOrientations=landscape right-up\nAllowOverridingDefaults=no"
    )
    restrict(machine.client(), "landscape", "right-up", reason="https://example.org/" + "film" * 40)
    commands = [
        "status", "sensors", "lock", "lock left-up", "rotate ccw", "lock --toggle", "lock sideways",
        "restrict left-up -- true", "restrict -- true", "restrict all -- missing", "replay missing.csv",
        "record -d 0.3 turn.csv", "record turn.csv", "replay turn.csv", "lock right-up",
    ]  # fmt: skip
    texts = [run_on_terminal(machine, UPRIGHTCTL, *words.split(), cwd=machine.folder) for words in commands]
    texts.append(run_on_terminal(machine, UPRIGHTCTL, "monitor", until="Rotation"))
    machine.polkit.deny()
    texts += [run_on_terminal(machine, UPRIGHTCTL, command) for command in ("status", "lock", "monitor")]
    assert all(texts)
    lines = re.split("[\r\n]", re.sub(r"\x1b\[\d+m", "", "".join(texts)))
    assert [line for line in lines if len(line) > 80] == []


def test_the_example_of_monitor_prints_each_orientation_as_it_comes(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    example = machine.uprightctl("monitor", "--help").stdout.splitlines()[-1]
    pipeline = machine.spawn("sh", "-c", example, env={"PATH": f"{BIN}:{os.defpath}"}, start_new_session=True)
    try:
        pipeline.await_output("normal\n")
        accelerometer.hold("left-up")
        pipeline.await_output("left-up\n")
        assert set(pipeline.output().split()) == {"normal", "left-up"}
    finally:
        os.killpg(pipeline.pid, signal.SIGTERM)


@pytest.mark.skipif(SANITIZED, reason="a sanitizer needs /proc")
@pytest.mark.parametrize("program", ["uprightd", "uprightctl", "monitor-sensor"])
def test_without_proc_flags_are_not_ignored(machine, program):
    hiding = (
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount -t tmpfs none /proc && exec "$@"',
        "sh",
    )
    if machine.run(*hiding, "true", env={"LD_PRELOAD": None}, status=None).returncode != 0:
        pytest.skip("this user may not make a mount namespace")
    done = machine.run(*hiding, BIN / program, "--version", env={"LD_PRELOAD": None}, status=1)
    assert "Mount /proc" in done.stderr


def test_the_version_is_the_daemons(machine):
    version = machine.run(BIN / "uprightd", "--version").stdout.split()[-1]
    assert machine.uprightctl("--version").stdout == f"uprightctl {version}\n"


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ([], "uprightctl status"),
        (["stauts"], "Did you mean status?"),
        (["status", "--jsno"], "Did you mean --json?"),
        (["status", "json"], "Did you mean --json?"),
        (["replay"], "FILE is missing"),
        (["replay", "a.csv", "b.csv"], '"b.csv"'),
        (["replay", "--sensitivity", "qiuck", "a.csv"], "Did you mean quick?"),
        (["--sensitivity", "qiuck", "replay", "a.csv"], "Did you mean quick?"),
        (["record", "--duration", "-1", "a.csv"], "seconds above 0"),
        (["restrict", "landscape", "true"], "after --"),
        (["restrict", "--", "true"], "name an orientation"),
        (["restrict", "lanscape", "--", "true"], "Did you mean landscape?"),
        (["restrict", "--reason", "x" * 257, "all", "--", "true"], "256 bytes"),
        (["\x1b[2J"], "\\u{1b}[2J"),
    ],
)
def test_a_usage_error_gets_a_suggestion(machine, words, hint):
    done = machine.uprightctl(*words, status=2)
    assert hint in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("words", [["status"], ["lock"], ["unlock"], ["rotate", "cw"], ["record", "-"]])
def test_a_missing_daemon_or_bus_is_named(machine, words):
    assert "uprightd is not running" in machine.uprightctl(*words, status=1).stderr
    nowhere = {"DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={machine.folder}/none"}
    assert "cannot reach the system bus" in machine.uprightctl(*words, env=nowhere, status=1).stderr


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_is_for_a_terminal_that_wants_it(machine, env, coloured):
    assert ("\x1b[" in run_on_terminal(machine, UPRIGHTCTL, "doctor", env=env)) == coloured
    assert "\x1b" not in machine.uprightctl("doctor", env=env, status=1).stdout


def test_a_closed_pipe_ends_a_command_quietly(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    monitor = machine.spawn(UPRIGHTCTL, "monitor", stdout=subprocess.PIPE)
    assert b"running" in monitor.stdout.readline()
    monitor.stdout.close()
    accelerometer.hold("left-up")
    assert (monitor.await_exit(), monitor.output()) == (0, "")


def test_a_full_disk_is_an_error(machine):
    full = os.open("/dev/full", os.O_WRONLY)
    process = machine.spawn(UPRIGHTCTL, "--help", stdout=full)
    os.close(full)
    assert process.await_exit() == 1
    assert "No space left" in process.output()
