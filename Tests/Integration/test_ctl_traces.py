"""uprightctl record and replay."""

import json
import resource
import signal
from pathlib import Path

import pytest

from Support.names import MOTION_ACTION, POSES
from Support.programs import SANITIZER, UPRIGHTCTL
from Support.waiting import wait_for


@pytest.fixture
def trace(machine):
    return machine.folder / "trace.csv"


def rows(trace):
    lines = trace.read_text().split("\n")[1:-1] if trace.exists() else []
    return [[float(field) for field in line.split(",")] for line in lines]


def replay(machine, trace, *options):
    return [
        json.loads(line)
        for line in machine.uprightctl("replay", "--json", *options, trace).stdout.splitlines()
    ]


def write_turn(trace):
    poses = [POSES["normal"]] * 250 + [POSES["left-up"]] * 250
    trace.write_text(
        "t,x,y,z\n" + "".join(f"{n / 50},{9.8 * x},{9.8 * y},{z}\n" for n, (x, y, z) in enumerate(poses))
    )


def test_replay_prints_each_change_and_then_the_count(machine, trace):
    write_turn(trace)
    first, turn, total = replay(machine, trace)
    assert first == {"t": 0, "orientation": "normal"}
    assert turn["orientation"] == "left-up"
    assert 5 <= turn["t"] < 7
    assert 2 < total["samples_read"] < 500
    assert "left-up" in machine.uprightctl("replay", "-", input=trace.read_text()).stdout


def test_a_steady_replay_turns_later_than_a_quick_one(machine, trace):
    write_turn(trace)
    quick, steady = (replay(machine, trace, "--sensitivity", level)[1]["t"] for level in ("quick", "steady"))
    assert quick < steady


def test_a_bad_trace_is_named_with_its_line(machine, trace):
    trace.write_text("t,x,y,z\n0,0,-9.8,0\n1,0,oops,0\n")
    done = machine.uprightctl("replay", "--json", trace, status=1)
    assert f'{trace}:3: y is "oops"' in done.stderr
    assert "samples_read" not in done.stdout


def test_an_unknown_layout_is_refused_until_its_columns_and_signs_are_given(machine, trace):
    readings = ["0;9,8;0"] * 250 + ["-9,8;0;0"] * 250
    trace.write_text("A;B;C;Dauer\n" + "".join(f"{xyz};{20 * n}\n" for n, xyz in enumerate(readings)))
    refusal = machine.uprightctl("replay", trace, status=1).stderr
    assert '4. "Dauer", starting with "0"' in refusal
    assert "--columns T[:UNIT],X,Y,Z --axes android|ios|upright" in refusal
    assert (
        "those of Upright were assumed" in machine.uprightctl("replay", "--columns=4:ms,1,2,3", trace).stderr
    )
    first, turn, _ = replay(machine, trace, "--columns", "4:ms,1,2,3", "--axes", "android")
    assert (first["orientation"], turn["orientation"]) == ("normal", "left-up")
    assert 5 <= turn["t"] < 7
    assert "four different" in machine.uprightctl("replay", "--columns", "1,2,3", trace, status=2).stderr


# A device held upright, as Android reports it.
ANDROID_ROWS = "0,0,9.8,1\n1,0,9.8,1\n"
SENSOR_LOGGER = "time,seconds_elapsed,z,y,x\n17,0,1,{0},0\n18,1,1,{0},0\n"


def play(machine, trace, text, *options):
    """The first orientation, and any remark."""
    trace.write_text(text)
    done = machine.uprightctl("replay", "--json", *options, trace)
    return json.loads(done.stdout.splitlines()[0])["orientation"], done.stderr


def refusal_of(machine, trace, text, *options):
    trace.write_text(text)
    return machine.uprightctl("replay", *options, trace, status=1).stderr


@pytest.mark.parametrize(
    "line",
    ["# axes = android", "# axes : android", "axes: android", '"# axes: android",,,', "#Axis: Android"],
)
def test_an_axes_line_counts_however_it_is_punctuated(machine, trace, line):
    assert play(machine, trace, f"{line}\nt,x,y,z\n{ANDROID_ROWS}") == ("normal", "")


@pytest.mark.parametrize(
    ("above", "below", "cause"),
    [
        ("# axes: andriod", "", ':1: "# axes: andriod" does not name the signs'),
        ("# axes: android (Pixel 7)", "", "does not name the signs"),
        ("# axes:", "", "does not name the signs"),
        ("# axes: ios\n# axes: android", "", ":2: the signs cannot change"),
        ("", "# axes: android", ":5: the signs cannot change"),
    ],
)
def test_an_axes_line_that_cannot_count_is_refused_unless_overruled(machine, trace, above, below, cause):
    text = f"{above}\nt,x,y,z\n{ANDROID_ROWS}{below}"
    assert cause in refusal_of(machine, trace, text)
    assert play(machine, trace, text, "--axes", "android") == ("normal", "")


@pytest.mark.parametrize(
    "header", ["T,X,Y,Z", "t_ms,x,y,z", "t (s),x (m/s^2),y (m/s^2),z (m/s^2)", "t,x,y,z,note", "t,z,y,x"]
)
def test_only_uprights_own_header_stands_for_its_signs(machine, trace, header):
    rows = "0,0,-9.8,0\n1,0,-9.8,0\n"
    assert play(machine, trace, f"t,x,y,z\n{rows}") == ("normal", "")
    assert "those of Upright were assumed" in play(machine, trace, f"{header}\n{rows}")[1]


@pytest.mark.parametrize("quote", ['"', ""])
@pytest.mark.parametrize("axes", ["XYZ", [f"Acceleration {axis}" for axis in "xyz"]])
def test_phyphoxs_signs_do_not_depend_on_its_quotes(machine, trace, axes, quote):
    header = ",".join(quote + name + quote for name in ["Time (s)", *(f"{axis} (m/s^2)" for axis in axes)])
    assert play(machine, trace, f"{header}\n{ANDROID_ROWS}")[0] == "normal"


@pytest.mark.parametrize(("start", "separator"), [("", ","), ("", ";"), ("", "\t"), ("sep=;\n", ";")])
def test_sensor_loggers_metadata_may_have_any_separator(machine, start, separator):
    metadata = "version,device name,platform,standardisation\n3,iPhone 15,ios,FALSE\n"
    (machine.folder / "Metadata.csv").write_text(start + metadata.replace(",", separator))
    assert play(machine, machine.folder / "Gravity (1).csv", SENSOR_LOGGER.format(-9.8)) == ("normal", "")


def test_sensor_loggers_metadata_vouches_for_no_other_sensor(machine):
    (machine.folder / "Metadata.csv").write_text("version,platform\n3,android\n")
    text = SENSOR_LOGGER.format(9.8)
    for name in "Magnetometer (1).csv", "Copy of Gyroscope.csv", "accelerometer-2.csv":
        assert "not acceleration with gravity" in refusal_of(machine, machine.folder / name, text)
    assert play(machine, machine.folder / "AccelerometerUncalibrated.csv", text) == ("normal", "")
    assert "those of Android were assumed" in play(machine, machine.folder / "walk.csv", text)[1]


@pytest.mark.parametrize("heading", ["Time (min)", "Zeit [min]", "t_min"])
def test_a_chosen_column_in_an_unknown_unit_is_not_read_as_seconds(machine, trace, heading):
    text, flags = f"{heading},a,b,c\n{ANDROID_ROWS}", ("--axes", "android", "--columns")
    assert '"min" is no known unit' in refusal_of(machine, trace, text, *flags, "1,2,3,4")
    assert play(machine, trace, text, *flags, "1:s,2,3,4") == ("normal", "")


def test_the_unit_at_the_end_of_a_chosen_heading_counts(machine, trace):
    trace.write_text("Time since start in ms,a,b,c\n2000,0,-9.8,0\n3000,0,-9.8,0\n")
    assert replay(machine, trace, "--columns", "1,2,3,4")[0]["t"] == 2


def test_rows_with_an_unnamed_index_are_refused_with_their_columns(machine, trace):
    text = '"t" "x" "y" "z"\n"1" 0 0.1 -9.8 1\n"2" 1 0.1 -9.8 1\n'
    refusal = refusal_of(machine, trace, text)
    assert "A column has no heading" in refusal
    assert '4. starting with "-9.8"' in refusal
    assert play(machine, trace, text, "--columns", "2,3,4,5", "--axes", "upright") == ("normal", "")


def test_a_released_hinge_trace_replays_its_fold(machine):
    changes = replay(machine, Path(__file__).parents[1] / "Released/hinge-trace.csv", "--hinge")[:-1]
    assert [change["tablet_mode"] for change in changes] == [True, False]


def test_a_doubtful_trace_plays_with_a_warning_in_replay_and_in_the_daemon(machine, trace):
    trace.write_text("timestamp,x,y,z\n" + "".join(f"{20 * n},0,-9.8,0\n" for n in range(100)))
    warning = f"{trace}: t was read as seconds"
    assert warning in machine.uprightctl("replay", trace).stderr
    machine.start_daemon("--simulate-from", trace).await_output(warning)


def test_a_recording_is_whole_after_ctrl_c_and_replays(machine, trace):
    accelerometer = machine.add_accelerometer(
        "left-up", properties={"ACCEL_MOUNT_MATRIX": "-1,0,0;0,-1,0;0,0,1"}
    )
    machine.start_daemon()
    recorder = machine.spawn(UPRIGHTCTL, "record", trace)
    wait_for(lambda: len(rows(trace)) > 10, "samples")
    machine.stop_daemon()
    accelerometer.hold("normal")
    machine.start_daemon()
    wait_for(lambda: sum(row[2] > 9 for row in rows(trace)) > 50, "samples after the restart")
    assert recorder.stop(signal.SIGINT) == 0
    assert f"Saved {len(rows(trace))} samples" in recorder.output()
    assert [line["orientation"] for line in replay(machine, trace)[:-1]] == ["right-up", "bottom-up"]
    assert trace.stat().st_mode & 0o077 == 0
    assert machine.polkit.await_question(action=MOTION_ACTION).may_interact


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda machine, _sensor, _logind: machine.stop_daemon(), "not running"),
        (lambda machine, _sensor, _logind: machine.daemon.send_signal(signal.SIGSTOP), "stalled"),
        (lambda _machine, sensor, _logind: sensor.unplug(), "is gone"),
        (lambda _machine, sensor, _logind: sensor.set("in_accel_x_raw", "junk"), "failing"),
        (lambda _machine, _sensor, logind: logind.activate("c2"), "another session"),
    ],
)
def test_a_recording_says_why_it_ends_early(machine, trace, mishap, cause):
    sensor, logind = machine.add_accelerometer(), machine.start_logind()
    machine.start_daemon()
    recorder = machine.spawn(UPRIGHTCTL, "record", "--duration", "600", trace)
    wait_for(lambda: rows(trace), "samples")
    mishap(machine, sensor, logind)
    recorder.await_output(cause)
    assert recorder.stop(signal.SIGINT) == 1
    assert "ends early" in recorder.output()
    assert f"Saved {len(rows(trace))} sample" in recorder.output()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("options", [(), ("--duration", "600")])
def test_a_signal_is_named_if_it_cuts_a_duration_short(machine, trace, ending, options):
    machine.add_accelerometer()
    machine.start_daemon()
    recorder = machine.spawn(UPRIGHTCTL, "record", *options, trace)
    wait_for(lambda: rows(trace), "samples")
    assert recorder.stop(ending) == 0
    assert ("A signal ends the recording early" in recorder.output()) == bool(options)


def test_a_file_is_overwritten_only_when_told_and_only_with_samples(machine, trace):
    machine.add_accelerometer()
    machine.start_daemon()
    precious = "precious\n" * 10000
    trace.write_text(precious)
    assert "--force" in machine.uprightctl("record", trace, status=1).stderr
    machine.polkit.deny(action=MOTION_ACTION)
    assert "sudo" in machine.uprightctl("record", "--force", trace, status=1).stderr
    assert trace.read_text() == precious
    machine.polkit.allow()
    machine.uprightctl("record", "--force", "--duration", "0.5", trace)
    assert rows(trace)[0] == [0, 0, -9.80665, 0]


def test_a_silent_sensor_leaves_no_file(machine, trace):
    machine.add_accelerometer().set("in_accel_x_raw", "junk")
    machine.start_daemon()
    recorder = machine.spawn(UPRIGHTCTL, "record", trace)
    recorder.await_output("Recording")
    assert recorder.stop(signal.SIGINT) == 1
    assert not trace.exists()


def test_recording_needs_a_sensor(machine, trace):
    machine.start_daemon()
    assert "no accelerometer" in machine.uprightctl("record", trace, status=1).stderr


@pytest.mark.skipif(SANITIZER == "thread", reason="the limit cuts short a file that ThreadSanitizer maps")
def test_a_file_that_cannot_grow_keeps_its_whole_rows(machine, trace):
    machine.add_accelerometer()
    machine.start_daemon()
    done = machine.uprightctl(
        "record", trace, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
    )
    assert "File too large" in done.stderr
    assert trace.read_text().endswith("0.0\n")
    assert replay(machine, trace)[0]["orientation"] == "normal"
