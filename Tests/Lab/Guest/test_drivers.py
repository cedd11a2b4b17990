"""Every kind of source, on the kernel's own drivers."""

import signal

import pytest

from Lab.Guest.hid import HidAccelerometer, HidCompass, HidHub, HidLight, HidPresence
from Lab.Guest.i2c import ACCELEROMETERS, I2cAccelerometer
from Lab.Guest.system import running_service
from Lab.Guest.uinput import SW_FRONT_PROXIMITY, InputAccelerometer, Switch
from Support.names import FULL_TURN, ORIENTATION, TILT
from Support.waiting import HOLD

FIRMWARE = {"streaming": {"streams": True}, "on-change": {}, "silent-until-moved": {"greets": False}}


@pytest.mark.parametrize("firmware", FIRMWARE)
def test_a_hub_rotates_through_its_buffer_which_is_off_after_release_and_exit(service, firmware):
    accelerometer = HidAccelerometer(**FIRMWARE[firmware])
    with HidHub(accelerometer):
        client = service.claim()
        for pose in FULL_TURN:
            client.turn(accelerometer, pose)
            assert accelerometer.buffer_is_on()
        assert f"/dev/{accelerometer.sysfs.name}" in service.daemon.open_files()
        accelerometer.set(0, 0, -1)
        client.await_signal(TILT, "face-up")
        client.release()
        accelerometer.await_buffer(on=False)
        client.claim()
        accelerometer.await_buffer(on=True)
        assert service.daemon.stop() == 0
        assert not accelerometer.buffer_is_on()


def test_a_hub_that_does_not_answer_raw_reads(service):
    accelerometer = HidAccelerometer(answers=False)
    with HidHub(accelerometer):
        client = service.claim().turn(accelerometer, *FULL_TURN)
        assert client.heard(ORIENTATION)[-5:] == ["normal", *FULL_TURN]
        assert accelerometer.buffer_is_on()


def test_one_lost_report_does_not_end_the_buffer(service):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        client = service.claim().turn(accelerometer, "right-up")
        accelerometer.reports = False
        client.turn(accelerometer, "left-up")
        accelerometer.reports = True
        client.turn(accelerometer, *FULL_TURN[1:]).listen(2 * HOLD)
        assert accelerometer.buffer_is_on()


def test_a_hub_that_stops_reporting_is_polled(service):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        client = service.claim().turn(accelerometer, "right-up")
        accelerometer.reports = False
        client.turn(accelerometer, *FULL_TURN)
        accelerometer.await_buffer(on=False)


def test_rotation_goes_on_when_another_program_switches_the_buffer_off(service):
    accelerometer = HidAccelerometer(streams=True)
    with HidHub(accelerometer):
        client = service.claim().turn(accelerometer, "right-up")
        (accelerometer.sysfs / "buffer/enable").write_text("0")
        client.turn(accelerometer, *FULL_TURN)


def test_a_buffer_left_on_by_a_killed_daemon_is_used_again(policies):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        with running_service() as service:
            service.claim()
            accelerometer.await_buffer(on=True)
            service.daemon.stop(signal.SIGKILL)
        with running_service() as service:
            client = service.claim().turn(accelerometer, "left-up")
            assert accelerometer.buffer_is_on()
            client.release()
            accelerometer.await_buffer(on=False)


def test_every_sensor_of_one_hub_and_then_unplugging_it(service):
    accelerometer, light, compass, presence = HidAccelerometer(), HidLight(), HidCompass(), HidPresence()
    with HidHub(accelerometer, light, compass, presence):
        client = service.claim()
        service.claim("Light", pytest.approx(100))
        service.claim("Compass", pytest.approx(90))
        light.set(640)
        client.await_signal("LightLevel", pytest.approx(640))
        compass.set(200, 0, 400, 270)
        client.await_signal("CompassHeading", pytest.approx(270))
        client.turn(accelerometer, "left-up")
        assert all(sensor.buffer_is_on() for sensor in (accelerometer, light, compass))
        service.claim("Proximity", False)
        for is_near in True, False:
            presence.set(is_near)
            client.await_signal("ProximityNear", is_near)
        client.turn(accelerometer, "bottom-up")
    for name in "HasAccelerometer", "HasAmbientLight", "HasCompass", "HasProximity":
        client.await_signal(name, False)
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        client.await_signal(ORIENTATION, "normal")
        client.turn(accelerometer, "right-up")


@pytest.mark.parametrize("chip", ACCELEROMETERS)
def test_an_i2c_chip_rotates_by_polling(service, chip):
    with I2cAccelerometer(chip) as accelerometer:
        service.claim().turn(accelerometer, *FULL_TURN)
        assert not accelerometer.buffer_is_on()


def test_an_input_accelerometer(service):
    with InputAccelerometer() as accelerometer:
        client = service.claim().turn(accelerometer, *FULL_TURN)
    client.await_signal("HasAccelerometer", False)


def test_an_input_proximity_switch(service):
    with Switch(SW_FRONT_PROXIMITY) as switch:
        switch.set(True)
        client = service.claim("Proximity", True)
        for is_near in False, True:
            switch.set(is_near)
            client.await_signal("ProximityNear", is_near)
    client.await_signal("HasProximity", False)
