"""What one user of the machine can learn of another."""

import json
import os
import shutil

import pytest

from Support.connection import BusError
from Support.names import ROTATION
from Support.programs import UPRIGHTCTL
from Support.rotation import restrict, restrictions

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can connect as other users")

# Users that every Debian has, since the bus looks them up.
IN_FRONT, BEHIND, SERVICE = 1, 2, 3
LIVE = {"LightLevel": 100, "ProximityNear": True, "CompassHeading": 90}
INITIAL = {"LightLevel": 0, "ProximityNear": False, "CompassHeading": -1}


def surroundings(client):
    return {name: client.get(name) for name in LIVE}


@pytest.fixture
def light(machine):
    machine.add_proximity(500)
    machine.add_compass(90)
    return machine.add_light(100)


@pytest.fixture
def logind(machine, light):
    logind = machine.start_logind()
    logind.activate("front", IN_FRONT)
    machine.start_daemon()
    return logind


def claim_all(client):
    for sensor in "Light", "Proximity", "Compass":
        client.claim(sensor)
    for name, value in LIVE.items():
        client.await_signal(name, value)
    return client


def test_only_root_the_user_in_front_and_services_read_the_surroundings(machine, logind):
    claim_all(machine.client(IN_FRONT))
    assert surroundings(machine.client(IN_FRONT)) == surroundings(machine.client(0)) == LIVE
    assert surroundings(claim_all(machine.client(SERVICE))) == LIVE
    stranger = machine.client(BEHIND)
    machine.polkit.deny(stranger)
    with pytest.raises(BusError):
        stranger.claim("Light")
    assert surroundings(stranger) == INITIAL
    assert stranger.get("HasAmbientLight")


def test_without_logind_everyone_reads_them(machine, light):
    machine.start_daemon()
    claim_all(machine.client(IN_FRONT))
    assert surroundings(machine.client(BEHIND)) == LIVE


def test_a_claim_pauses_while_another_user_is_in_front(machine, logind, light):
    owner = claim_all(machine.client(IN_FRONT))
    logind.activate("other", BEHIND)
    other = claim_all(machine.client(BEHIND))
    light.report(900)
    other.await_signal("LightLevel", 900)
    assert surroundings(owner) == INITIAL
    assert max(owner.heard("LightLevel")) == 100
    logind.activate("front")
    owner.await_signal("LightLevel", 900)


def test_a_reason_is_for_its_own_user_and_root(machine, logind):
    restrict(machine.client(IN_FRONT), "landscape", reason="a film's title")
    reasons = [restrictions(machine.client(user))[0][3] for user in (IN_FRONT, 0, BEHIND)]
    assert reasons == ["a film's title", "a film's title", ""]
    assert len(machine.client(BEHIND).get("SupportedOrientations", ROTATION)) == 2


@pytest.mark.parametrize(("user", "verdict"), [(IN_FRONT, "ok"), (BEHIND, "skipped")])
def test_doctor_does_not_call_a_sensor_dead_whose_readings_are_withheld(machine, logind, user, verdict):
    logind.activate("behind", BEHIND)
    logind.activate("front", IN_FRONT)
    claim_all(machine.client(IN_FRONT))
    # The build may lie where other users cannot reach it.
    program = shutil.copy(UPRIGHTCTL, machine.folder)
    machine.folder.chmod(0o711)
    report = machine.run(program, "doctor", "--json", status=None, user=user, env={"LD_PRELOAD": None})
    assert [c["verdict"] for c in json.loads(report.stdout)["checks"] if c["check"] == "light"] == [verdict]
