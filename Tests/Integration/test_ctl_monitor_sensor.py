"""monitor-sensor, beside the original."""

import re

from Support.programs import BIN, stock_daemon, stock_monitor

MONITOR = BIN / "monitor-sensor"


def test_the_lines_are_the_originals(machine):
    accelerometer, light, proximity = (
        machine.add_accelerometer(),
        machine.add_light(120),
        machine.add_proximity(),
    )
    machine.start_daemon(config="[Light]\nSmoothing=off\n")
    machine.claimant().claim("Light").await_property("LightLevel", 120)
    monitors = [machine.spawn("stdbuf", "-oL", stock_monitor()), machine.spawn(MONITOR)]

    def await_both(text):
        for monitor in monitors:
            monitor.await_output(text)

    await_both("value changed: 0")
    for act, text in [
        (lambda: accelerometer.hold("left-up"), "changed: left-up"),
        (lambda: light.report(640.5), "640.5"),
        (lambda: proximity.report(500), "value changed: 1"),
        (proximity.unplug, "Proximity sensor disappeared"),
        (light.unplug, "Light sensor disappeared"),
        (machine.stop_daemon, "vanished"),
    ]:
        act()
        await_both(text)

    def lines(monitor):
        # Debian's is older than the tilt, shows the compass only to geoclue, and repeats unchanged values.
        text = re.sub(r", tilt: \S+\)", ")", monitor.output())
        return [line for line in dict.fromkeys(text.splitlines()) if not re.search("Tilt|compass", line)]

    assert lines(monitors[1]) == lines(monitors[0])


def test_a_flag_chooses_the_sensor_and_the_tilt_is_shown(machine):
    accelerometer, light = machine.add_accelerometer(), machine.add_light()
    machine.start_daemon()
    monitor = machine.spawn(MONITOR, "--accel")
    monitor.await_output("===")
    light.await_rest()
    accelerometer.hold("face-up")
    monitor.await_output("    Tilt changed: face-up\n")
    assert [line for line in monitor.output().splitlines() if "Tilt" not in line] == [
        "    Waiting for iio-sensor-proxy to appear",
        "+++ iio-sensor-proxy appeared",
        "=== Has accelerometer (orientation: normal, tilt: vertical)",
        "    Accelerometer orientation changed: normal",
    ]


def test_it_works_with_the_original_daemon(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon(program=stock_daemon())
    monitor = machine.spawn(MONITOR, "--all")
    monitor.await_output("=== Has accelerometer")
    accelerometer.hold("right-up")
    monitor.await_output("    Accelerometer orientation changed: right-up\n")


def test_a_refusal_ends_it(machine):
    machine.start_daemon()
    machine.polkit.deny()
    assert "Failed to claim light sensor" in machine.run(MONITOR, "--light", status=1).stderr
