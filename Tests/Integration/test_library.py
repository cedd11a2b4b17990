"""The Swift library against the real daemon, and against iio-sensor-proxy."""

import contextlib
import signal
from pathlib import Path

import pytest
from gi.repository import GLib

from Support.app import App
from Support.bus import Bus
from Support.names import CLAIM_ACTION, NAME, ORIENTATION, ROTATION, ROTATION_ACTION, SENSORS
from Support.polkit import Polkit
from Support.programs import BIN, stock_daemon
from Support.rotation import (
    ALL,
    LANDSCAPE,
    SUPPORTED,
    TALL,
    add_connector,
    restrict,
    restrictions,
    unrestrict,
)
from Support.service import Reply, Service
from Support.waiting import HOLD, wait_until_equal


@pytest.fixture
def sensor(machine):
    add_connector(machine, "DSI-1", "800x1280")
    return machine.add_accelerometer("left-up")


@pytest.fixture
def app(machine, sensor):
    machine.start_daemon()
    return App(machine)


def masks(client):
    return [row[2] for row in restrictions(client)]


def await_no_bus_thread(app):
    def count():
        names = []
        for task in Path(f"/proc/{app.process.pid}/task").iterdir():
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                names.append((task / "comm").read_text())
        return names.count("upright-bus\n")

    wait_until_equal(count, 0, "the number of the library's threads")


def test_the_sequence_starts_right_and_follows_turns(machine, app, sensor):
    events = ["landscape-right landscape-left unknown"]
    app.do("loop")
    app.await_events(*events)
    for pose, event in [
        ("bottom-up", "portrait-upside-down portrait-upside-down clockwise"),
        ("left-up", "landscape-right landscape-left anticlockwise"),
        ("face-up", "face-up landscape-left unknown"),
    ]:
        sensor.hold(pose)
        events.append(event)
        app.await_events(*events)
    restrict(machine.client(), "portrait")
    app.await_events(*events, "face-up portrait unknown")


def test_the_first_value_is_not_left_over_from_an_earlier_claim(machine, app, sensor):
    machine.claimant(reading="left-up").release()
    sensor.await_rest()
    sensor.hold("bottom-up")
    app.do("loop")
    app.await_events("portrait-upside-down portrait-upside-down unknown")


def test_without_a_sensor_the_orientation_comes_from_the_interface(machine):
    machine.start_daemon(config=TALL)
    restrict(machine.client(), "landscape-left")
    app = App(machine)
    assert app.ask("ready") == "noAccelerometer"
    assert app.ask("state") == "landscape-right landscape-left unknown"
    machine.add_accelerometer("normal")
    app.await_answer("state", "portrait landscape-left unknown")
    assert app.ask("monitor-error") == "none"


def test_the_property_wrapper_redraws_a_view(app, sensor):
    app.do("add-view")
    app.await_events("portrait", "landscape-right")
    sensor.hold("face-down")
    app.await_events("portrait", "landscape-right", "face-down")


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("on-rotate", "cancel-token"),
        ("on-rotate", "drop-token"),
        ("loop", "cancel-loop"),
        ("attitudes", "cancel-loop"),
        ("add-view", "drop-view"),
        ("ready", "new-monitor"),
        ("add-screen-view", "drop-view"),
        ("on-interface-rotate", "drop-token"),
    ],
)
def test_the_sensor_and_the_thread_run_only_while_in_use(app, sensor, start, end):
    app.do(start)
    sensor.await_read()
    app.do(end)
    sensor.await_rest()
    await_no_bus_thread(app)


@pytest.mark.parametrize("use", ["read-shared", "ready"])
def test_the_sensor_stops_by_itself_after_a_read(app, sensor, use):
    app.do(use)
    sensor.await_read()
    await_no_bus_thread(app)
    sensor.await_rest()


def test_the_sensor_runs_for_as_long_as_someone_observes(app, sensor):
    app.do("observe-shared")
    app.await_events("portrait", "landscape-right")
    for _ in range(2):
        assert sensor.reads_within(HOLD)
    sensor.hold("face-down")
    app.await_events("portrait", "landscape-right", "face-down")
    app.do("stop-observing")
    sensor.hold("normal")
    await_no_bus_thread(app)
    sensor.await_rest()


@pytest.mark.parametrize(("start", "first"), [("on-interface-rotate", []), ("add-screen-view", ["portrait"])])
def test_the_screens_orientation_is_quiet_while_locked(machine, app, sensor, start, first):
    app.do(start)
    app.await_events(*first, "landscape-left")
    owner = machine.client()
    owner.call(ROTATION, "Lock")
    app.await_answer("limits", "true all")
    sensor.hold("bottom-up")
    app.await_answer("state", "portrait-upside-down landscape-left clockwise")
    owner.call(ROTATION, "Unlock")
    app.await_events(*first, "landscape-left", "portrait-upside-down")
    restrict(owner, "portrait", *LANDSCAPE)
    app.await_answer("limits", "false portrait, landscape")


def test_a_scope_counts_only_while_it_is_active(machine, app):
    app.do("begin a portrait;applied;deactivate a;change a landscape-left;applied")
    assert masks(machine.observer) == []
    app.do("activate a;applied")
    assert masks(machine.observer) == [["landscape-left"]]


@pytest.mark.parametrize(
    ("ending", "event"), [("return", "returned"), ("throw", "threw"), ("cancel", "cancelled")]
)
def test_a_scope_around_a_body_ends_however_that_does(machine, app, sensor, ending, event):
    app.do(f"hold {ending} portrait")
    wait_until_equal(lambda: masks(machine.observer), [["portrait"]], "the list of restrictions")
    if ending == "cancel":
        app.do("cancel-loop")
    else:
        sensor.hold("face-up")
    app.await_events(event)
    wait_until_equal(lambda: masks(machine.observer), [], "the list of restrictions")


def test_an_app_learns_that_another_overrules_it(machine, app):
    other = machine.client()
    restrict(other, *LANDSCAPE)
    assert app.ask("begin a portrait;applied;overruled") == "false"
    later = machine.client()
    cookie = restrict(later, *LANDSCAPE)
    app.await_answer("overruled", "true")
    assert "no orientation in common" in app.ask("applied")
    unrestrict(later, cookie)
    app.await_answer("overruled", "false")
    app.do("applied")


def test_an_app_learns_whether_anything_turns_the_screen(machine, app):
    assert app.ask("on-rotate;ready;followed") == "false"
    desktop = machine.claimant(reading="left-up")
    app.await_answer("followed", "true")
    desktop.close()
    app.await_answer("followed", "false")


def test_attitudes_have_the_roll_of_the_panel_and_of_the_interface(machine, app, sensor):
    app.do("attitudes")
    app.await_answer("attitude", "90.0 0.0 0.0")
    machine.client().call(ROTATION, "Lock")
    sensor.hold("normal")
    app.await_answer("attitude", "0.0 0.0 -90.0")
    machine.stop_daemon()
    sensor.hold("right-up")
    machine.start_daemon()
    app.await_answer("attitude", "-90.0 0.0 180.0")


def test_starting_and_stopping_leaks_no_descriptors(app):
    cycle = "on-rotate;ready;drop-token;begin a portrait;applied;drop a;applied"
    app.do(cycle)
    await_no_bus_thread(app)
    before = app.process.usage().descriptors
    for _ in range(20):
        app.do(cycle)
        app.do("on-rotate;drop-token")
    await_no_bus_thread(app)
    wait_until_equal(lambda: app.process.usage().descriptors <= before, True, "whether all are closed")


def test_views_make_one_restriction_that_changes_without_a_flicker(machine, app):
    desktop = machine.claimant(reading="left-up")
    app.do("begin a portrait portrait-upside-down;begin b portrait landscape-left;applied")
    [(cookie, _, orientations, reason)] = restrictions(desktop)
    assert (orientations, reason) == (["portrait"], "library-probe")
    app.do("change b portrait-upside-down;applied")
    app.do("end a;drop b;begin c landscape-right;applied")
    assert [row[0] for row in restrictions(desktop)] == [cookie]
    app.do("end c;applied")
    assert restrictions(desktop) == []
    assert desktop.heard(ORIENTATION) == ["normal", "bottom-up", "right-up", "left-up"]
    await_no_bus_thread(app)


def test_the_last_of_many_changes_wins(machine, app):
    with machine.polkit.stalled():
        for orientation in ALL * 5:
            app.do(f"begin a {orientation}")
    app.do("applied")
    assert masks(machine.observer) == [ALL[-1:]]


def test_views_that_disagree_get_the_apps_defaults_and_a_warning(machine, app):
    app.do("begin a portrait;begin b landscape-left;applied")
    assert masks(machine.observer) == []
    app.do("defaults landscape-left landscape-right;applied")
    assert masks(machine.observer) == [LANDSCAPE]
    assert app.process.output().count("no orientation in common") == 1


def test_a_view_can_ask_for_more_than_the_systems_defaults(machine):
    machine.start_daemon(config=TALL + "DefaultOrientations = portrait\n")
    App(machine).do(f"begin a {' '.join(ALL)};applied")
    assert machine.observer.get(SUPPORTED, ROTATION) == ALL


def test_any_reason_can_be_sent(machine, app):
    app.do(f"new-coordinator NUL {'é' * 300};begin a portrait;applied")
    assert restrictions(machine.observer)[0][3] == r"\u{0} " + "é" * 125


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_restart_of_the_daemon(machine, app, sensor, number):
    app.do("on-rotate;ready;begin a portrait;applied")
    machine.stop_daemon(number)
    app.await_answer("monitor-error", "serviceUnavailable")
    app.await_answer("coordinator-error", "serviceUnavailable")
    assert app.ask("change a landscape-right;applied") == "serviceUnavailable"
    sensor.hold("bottom-up")
    machine.start_daemon()
    app.await_events("portrait-upside-down")
    app.await_answer("coordinator-error", "none")
    assert masks(machine.observer) == [["landscape-right"]]
    assert app.ask("monitor-error") == "none"


def test_a_bus_that_comes_late_and_restarts(machine, sensor):
    app = App(machine, f"unix:path={machine.folder}/other-bus")
    assert app.ask("on-rotate;ready") == "busUnavailable"
    assert app.ask("begin a portrait;applied") == "busUnavailable"
    for pose, device in [("left-up", "landscape-right"), ("right-up", "landscape-left")]:
        sensor.hold(pose)
        bus = machine.keep(Bus(machine.folder, "other-bus"))
        machine.keep(Polkit(bus.socket))
        daemon = machine.spawn_daemon(env={"DBUS_SYSTEM_BUS_ADDRESS": bus.address})
        app.await_answer("state", f"{device} portrait unknown")
        app.await_answer("coordinator-error", "none")
        assert masks(bus.observer) == [["portrait"]]
        bus.process.stop()
        daemon.await_exit()
        app.await_answer("monitor-error", "busUnavailable")
        app.await_answer("coordinator-error", "busUnavailable")


def test_a_refusal_is_reported_and_tried_again(machine, app):
    machine.polkit.deny(action=CLAIM_ACTION)
    machine.polkit.deny(action=ROTATION_ACTION)
    assert app.ask("ready") == "notAuthorized"
    assert app.ask("begin a portrait;applied") == "notAuthorized"
    machine.polkit.allow()
    app.await_answer("monitor-error", "none")
    app.await_answer("coordinator-error", "none")
    app.await_answer("state", "landscape-right portrait unknown")


def test_a_frozen_daemon_does_not_block_the_main_actor(machine, app):
    machine.daemon.send_signal(signal.SIGSTOP)
    assert app.ask("begin a portrait;state") == "portrait portrait unknown"
    app.await_answer("monitor-error", "notResponding")
    app.await_answer("coordinator-error", "notResponding")
    machine.daemon.send_signal(signal.SIGCONT)
    app.await_answer("state", "landscape-right portrait unknown")
    app.await_answer("coordinator-error", "none")
    assert masks(machine.observer) == [["portrait"]]


def test_iio_sensor_proxy_can_be_monitored_but_not_restricted(machine, sensor):
    machine.start_daemon(program=stock_daemon())
    app = App(machine)
    assert app.ask("begin a portrait;applied") == "restrictionUnsupported"
    app.await_answer("state", "landscape-right landscape-left unknown")
    sensor.hold("bottom-up")
    app.await_answer("state", "portrait-upside-down portrait-upside-down clockwise")
    assert app.ask("monitor-error") == "none"

    machine.stop_daemon()
    machine.start_daemon()
    app.await_answer("coordinator-error", "none")
    app.await_answer("state", "portrait-upside-down portrait unknown")


def test_a_proxy_with_a_tilt_reports_lying_flat(machine):
    """Debian's iio-sensor-proxy is older than the tilt, so a mock plays the later one."""
    proxy = machine.keep(Service(machine.system_bus.socket, NAME))
    proxy.methods["ClaimAccelerometer"] = Reply
    proxy.change(
        SENSORS,
        HasAccelerometer=GLib.Variant("b", True),
        AccelerometerOrientation=GLib.Variant("s", "left-up"),
        AccelerometerTilt=GLib.Variant("s", "tilted-up"),
    )
    proxy.start()
    app = App(machine)
    assert app.ask("ready;state") == "portrait portrait unknown"
    proxy.change(SENSORS, AccelerometerTilt=GLib.Variant("s", "face-up"))
    app.await_answer("state", "face-up portrait unknown")
    assert app.ask("begin a portrait;applied") == "restrictionUnsupported"


def test_a_daemon_that_replaces_another(machine, app, sensor):
    app.do("on-rotate;ready;begin a portrait;applied")
    old = machine.daemon
    machine.start_daemon("--replace")
    assert old.await_exit() == 0
    wait_until_equal(lambda: masks(machine.observer), [["portrait"]], "the list of restrictions")
    sensor.hold("bottom-up")
    app.await_events("portrait-upside-down")


def test_the_example_turns_its_grid(machine, sensor):
    assert "No sensor daemon" in machine.run(BIN / "upright-grid", status=1).stderr
    machine.start_daemon()
    example = machine.spawn(BIN / "upright-grid")
    example.await_output("Landscape Right\n# # # #\n# . . .\n# # # .\n# . . .\n# . . .\n")
    sensor.hold("bottom-up")
    example.await_output("turned clockwise\n# # # # #\n. . # . #\n. . # . #\n. . . . #\n")
    sensor.hold("normal")
    example.await_output("Portrait\n# . . . .\n# . # . .\n# . # . .\n# # # # #\n")
    sensor.hold("right-up")
    example.await_output("turned anticlockwise\n. . . #\n. . . #\n. # # #\n. . . #\n# # # #\n")
