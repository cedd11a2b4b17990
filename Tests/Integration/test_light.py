"""Ambient light: steps are reported, and noise is not."""

import itertools

import pytest

from Support.gate import Gate
from Support.waiting import HOLD, repeating


@pytest.fixture
def light(machine):
    light = machine.add_light(200)
    machine.start_daemon()
    return light


def settled_claimant(machine):
    client = machine.claimant("Light", 200)
    client.await_silence(HOLD)
    client.forget_signals()
    return client


def test_the_level_is_current_when_the_claim_returns(machine, light):
    client = machine.client().claim("Light")
    assert (client.get("LightLevel"), client.get("LightLevelUnit")) == (200, "lux")


@pytest.mark.parametrize("lux", [640, 20, 0])
def test_a_step_is_signalled_at_its_true_value_repeated_and_then_left(machine, light, lux):
    client = machine.claimant("Light", 200)
    light.report(lux)
    client.await_signal("LightLevel", lux)
    assert client.read_until(lambda: client.heard("LightLevel").count(lux) >= 3), "it was not repeated"
    client.await_silence(HOLD)
    assert set(client.heard("LightLevel")) <= {200, lux}


def test_jitter_is_not_signalled(machine, light):
    client = settled_claimant(machine)
    levels = itertools.cycle([203, 197, 201, 196, 204])
    with repeating(lambda: light.report(next(levels)), 0.07):
        client.listen(2 * HOLD)
    assert client.heard("LightLevel") == []


@pytest.mark.parametrize("spike", [900, 0])
def test_a_spike_of_one_reading_is_not_signalled(machine, spike):
    light = machine.add_light(200)
    # The gate lets the spike be read exactly once, however slow this machine is.
    gate = machine.keep(Gate(light, "in_illuminance_input"))
    machine.start_daemon()
    client = settled_claimant(machine)
    with gate.shut():
        gate.await_reader()
        light.report(spike)
        gate.admit_one()
        light.report(200)
    client.listen(HOLD)
    assert client.heard("LightLevel") == []


def test_a_slow_fade_is_followed(machine, light):
    client = machine.claimant("Light", 200)
    for lux in range(200, 99, -1):
        light.report(lux)
        client.listen(0.04)
    client.await_signal("LightLevel", pytest.approx(100, rel=0.15))


def test_a_short_integration_time_is_no_reason_to_read_often(machine):
    light = machine.add_light(in_illuminance_integration_time="0.000400")
    machine.start_daemon()
    machine.claimant("Light", 100)
    # Some chips freeze when read more often than every 500 ms.
    assert light.reads_within(3) <= 3 / 0.5 + 1


def test_apple_smc_gives_a_percentage_of_the_brighter_side(machine):
    smc = machine.add_device(
        "platform", "applesmc.768", {"light": "(51,0)"}, {"MODALIAS": "platform:applesmc"}
    )
    machine.start_daemon()
    client = machine.claimant("Light", pytest.approx(20))
    assert client.get("LightLevelUnit") == "vendor"
    smc.set("light", "(10,255)")
    client.await_signal("LightLevel", pytest.approx(100))
