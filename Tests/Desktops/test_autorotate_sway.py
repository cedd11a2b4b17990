"""`uprightctl autorotate` turns a real sway, through its socket and through wlr output management."""

import json
import time

import pytest

from Desktops.desktop import START_UP, await_sleep, start_x_server
from Desktops.panel import await_picture
from Desktops.sway import await_transforms, outputs, start_sway
from Support.names import FULL_TURN, ORIENTATION
from Support.programs import UPRIGHTCTL
from Support.sockets import GET_INPUTS, SwaySocket, ask_sway
from Support.waiting import HOLD, wait_for, wait_until_equal

TRANSFORMS = {"normal": "normal", "left-up": "270", "bottom-up": "180", "right-up": "90"}
# What makes it detect each way.
WAYS = {"sway": {}, "wlroots": {"SWAYSOCK": None}}


def await_origins(machine, *origins):
    def current():
        return [(output["rect"]["x"], output["rect"]["y"]) for output in outputs(machine)]

    wait_until_equal(current, list(origins), "where the outputs lie")


def start_beside_a_monitor(machine, way, config=""):
    """HEADLESS-1 is the panel."""
    start_sway(machine, "headless", config, WLR_HEADLESS_OUTPUTS="2")
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate", "--output", "HEADLESS-1", env=WAYS[way])
    await_transforms(machine, "270", "normal")
    return autorotate


def require_positions(machine, way):
    if way == "wlroots" and "Position:" not in machine.run("wlr-randr").stdout:
        pytest.skip("this sway lists no position of a headless output")


def intercept(machine, answer):
    """Returns the environment in which `answer` sees each request first. If it returns None, sway gets it."""
    real = machine.environment["SWAYSOCK"]

    def relay(kind, payload):
        reply = answer(kind, payload)
        return ask_sway(real, kind, payload) if reply is None else reply

    return {"SWAYSOCK": str(machine.keep(SwaySocket(machine.folder / "relay", relay)).path)}


@pytest.fixture
def sensor(machine):
    sensor = machine.add_accelerometer("left-up")
    machine.start_daemon()
    return sensor


@pytest.mark.parametrize("way", WAYS)
def test_headless_sway_follows_and_its_end_is_noticed(machine, sensor, way):
    sway = start_sway(machine, "headless")
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate", env=WAYS[way])
    for pose in FULL_TURN:
        sensor.hold(pose)
        await_transforms(machine, TRANSFORMS[pose])
    sway.stop()
    sensor.hold("left-up")
    assert autorotate.await_exit() == 1
    assert "cannot reach" in autorotate.output()


@pytest.mark.parametrize("way", WAYS)
def test_the_top_of_the_picture_goes_to_the_edge_that_is_up(machine, sensor, way):
    """A screenshot by sway undoes the transform, so here its panel is a window of Xvfb."""
    display = start_x_server(machine, "Xvfb", "-screen", "0", "800x600x24")
    start_sway(machine, "x11")
    machine.spawn(UPRIGHTCTL, "autorotate", env=WAYS[way])
    for pose in FULL_TURN:
        sensor.hold(pose)
        await_picture(display, pose)


@pytest.mark.parametrize("way", WAYS)
def test_of_two_outputs_only_the_named_one_turns(machine, sensor, way):
    start_sway(machine, "headless", WLR_HEADLESS_OUTPUTS="2")
    once = ("autorotate", "--once")
    assert "--output" in machine.uprightctl(*once, env=WAYS[way], status=1).stderr
    refusal = machine.uprightctl(*once, "--output", "HEADLESS-1; exit", env=WAYS[way], status=1).stderr
    assert 'no output "HEADLESS-1; exit"' in refusal
    machine.uprightctl(*once, "--output", "HEADLESS-2", env=WAYS[way])
    await_transforms(machine, "normal", "270")


def test_a_turn_that_fails_is_tried_again(machine, sensor):
    start_sway(machine, "headless")
    refusal = [{"success": False, "error": "not now"}]
    relay = intercept(machine, lambda _, command: refusal or None if "transform" in command else None)
    machine.spawn(UPRIGHTCTL, "autorotate", env=relay).await_output(
        'for now: sway refused the command: "not now"'
    )
    refusal.clear()
    await_transforms(machine, "270")


@pytest.mark.parametrize("way", WAYS)
def test_a_frozen_sway_is_waited_for(machine, sensor, way):
    sway = start_sway(machine, "headless")
    running = machine.spawn(UPRIGHTCTL, "autorotate", env=WAYS[way])
    running.await_output("left-up")
    with sway.frozen():
        sensor.hold("right-up")
        late = machine.spawn(UPRIGHTCTL, "autorotate", env=WAYS[way])
        for autorotate in running, late:
            autorotate.await_output("does not answer", START_UP)
        assert running.stop() == 0
    await_transforms(machine, "90")
    assert late.output().count("Cannot turn the screen for now") == 1


@pytest.mark.parametrize("way", WAYS)
def test_each_named_output_turns_with_no_other_program_and_keeps_its_scale_and_its_flip(machine, sensor, way):
    config = "output HEADLESS-1 scale 1.3\noutput HEADLESS-3 transform flipped\n"
    start_sway(machine, "headless", config, WLR_HEADLESS_OUTPUTS="3")
    scale = outputs(machine)[0]["scale"]
    names = "--output", "HEADLESS-1", "--output", "HEADLESS-3", "--output", "HEADLESS-9"
    done = machine.uprightctl("autorotate", "--once", *names, env=WAYS[way] | {"PATH": "/nonexistent"})
    assert 'no output "HEADLESS-9" yet' in done.stderr
    await_transforms(machine, "270", "normal", "flipped-270")
    assert outputs(machine)[0]["scale"] == scale


def test_the_touch_screen_is_mapped_to_the_output(machine, sensor):
    start_x_server(machine)
    sway = start_sway(machine, "x11")
    inputs = json.loads(machine.run("swaymsg", "-t", "get_inputs").stdout)
    (touch,) = (device["identifier"] for device in inputs if device["type"] == "touch")
    machine.uprightctl("autorotate", "--once")
    sway.await_output(f"Mapping input device {touch} to output X11-1")


@pytest.mark.parametrize("name", ["1:2:a;exit", "1:2:a,exit", '1:2:a";exit;"', "1:2:it's;exit", "1:2:$word"])
def test_a_hostile_device_name_reaches_sway_as_one_word(machine, sensor, name):
    """No such device can be made here, so the list of inputs is faked. The commands go to the real sway."""
    sway = start_sway(machine, "headless")
    inputs = [{"identifier": name, "name": name, "type": "touch"}]
    relay = intercept(machine, lambda kind, _: inputs if kind == GET_INPUTS else None)
    done = machine.uprightctl("autorotate", "--once", env=relay)
    assert done.stderr == ""
    sway.await_output(f"new_input_config({name})")
    await_transforms(machine, "270")


@pytest.mark.parametrize("way", WAYS)
def test_what_undoes_a_turn_is_undone_and_then_it_sleeps(machine, sensor, way):
    autorotate = start_beside_a_monitor(machine, way)
    for commands in (
        ["reload"],
        ["output HEADLESS-1 transform 180"],
        ["output HEADLESS-1 disable", "output HEADLESS-1 enable transform normal"],
    ):
        for command in commands:
            machine.run("swaymsg", command)
            time.sleep(0.5)
        await_transforms(machine, "270", "normal")
    await_sleep(autorotate.pid)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("poses", [["bottom-up"], ["bottom-up", "left-up"]], ids=["turn", "turn-and-back"])
def test_a_turn_while_the_screen_is_blanked_shows_when_it_wakes(machine, sensor, way, poses):
    start_beside_a_monitor(machine, way)
    machine.run("swaymsg", "output HEADLESS-1 dpms off")
    for pose in poses:
        sensor.hold(pose)
        machine.observer.await_property(ORIENTATION, pose)
        time.sleep(0.5)
    machine.run("swaymsg", "output HEADLESS-1 dpms on")
    await_transforms(machine, TRANSFORMS[poses[-1]], "normal")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("level", "turned"),
    [
        ([(0, 0), (800, 0)], [(0, 0), (600, 0)]),
        ([(0, 0), (0, 600)], [(0, 0), (0, 800)]),
        ([(800, 0), (0, 0)], [(800, 0), (0, 0)]),
        ([(0, 600), (700, 0)], [(0, 600), (0, 0)]),
    ],
    ids=["right", "below", "left", "above-the-corner"],
)
def test_outputs_that_touched_still_touch(machine, sensor, way, level, turned):
    config = "".join(f"output HEADLESS-{n} position {x} {y}\n" for n, (x, y) in enumerate(level, 1))
    start_beside_a_monitor(machine, way, config)
    require_positions(machine, way)
    await_origins(machine, *turned)
    sensor.hold("normal")
    await_transforms(machine, "normal", "normal")
    await_origins(machine, *level)


@pytest.mark.parametrize("way", WAYS)
def test_a_monitor_that_comes_after_a_turn_touches_the_panel(machine, sensor, way):
    start_sway(machine, "headless", "output HEADLESS-1 position 0 0\noutput HEADLESS-2 position 800 0\n")
    require_positions(machine, way)
    machine.spawn(UPRIGHTCTL, "autorotate", env=WAYS[way])
    await_transforms(machine, "270")
    machine.run("swaymsg", "create_output")
    await_origins(machine, (0, 0), (600, 0))
    sensor.hold("bottom-up")
    await_transforms(machine, "180", "normal")
    await_origins(machine, (0, 0), (800, 0))


def test_the_touch_screen_is_mapped_again_after_a_reload_that_turns_nothing(machine, sensor):
    sensor.hold("normal")
    start_x_server(machine)
    sway = start_sway(machine, "x11")
    machine.spawn(UPRIGHTCTL, "autorotate").await_output("normal")
    time.sleep(HOLD)
    before = len(sway.output())
    machine.run("swaymsg", "reload")
    wait_for(lambda: "map_to_output" in sway.output()[before:], "a new mapping")
