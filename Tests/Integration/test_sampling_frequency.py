"""A chip that samples too slowly is sped up while it is claimed."""

import pytest

from Support.waiting import wait_for, wait_until_equal

FREQUENCY = "in_accel_sampling_frequency"
# Too slow to follow a turn below this, in hertz.
ENOUGH = 10


def await_raised(accelerometer, attribute=FREQUENCY):
    wait_for(lambda: float(accelerometer.read(attribute) or 0) >= ENOUGH, f"{attribute} to be raised")
    return accelerometer.read(attribute)


def await_restored(accelerometer, hertz, attribute=FREQUENCY):
    wait_until_equal(lambda: float(accelerometer.read(attribute) or "nan"), hertz, attribute)


@pytest.mark.parametrize("buffered", [False, True], ids=["polled", "buffered"])
@pytest.mark.parametrize(("attribute", "hertz"), [(FREQUENCY, 1), ("sampling_frequency", 0)])
def test_it_is_raised_to_a_whole_number_and_put_back(machine, attribute, hertz, buffered):
    accelerometer = machine.add_accelerometer(buffered=buffered, **{attribute: f"{hertz}.000000"})
    machine.start_daemon()
    assert accelerometer.read(attribute) == f"{hertz}.000000"
    client = machine.claimant()
    assert await_raised(accelerometer, attribute).isdigit()
    client.release()
    await_restored(accelerometer, hertz, attribute)


def test_it_is_taken_from_the_available_list(machine):
    available = {FREQUENCY: "0.781000", FREQUENCY + "_available": "0.781000 1.563000 62.500000 1600"}
    accelerometer = machine.add_accelerometer(**available)
    machine.start_daemon()
    client = machine.claimant()
    assert float(await_raised(accelerometer)) == 62.5
    client.release()
    await_restored(accelerometer, 0.781)


def test_it_is_put_back_on_exit(machine):
    accelerometer = machine.add_accelerometer(**{FREQUENCY: 1})
    machine.start_daemon()
    machine.claimant()
    await_raised(accelerometer)
    assert machine.stop_daemon() == 0
    assert float(accelerometer.read(FREQUENCY)) == 1


def test_a_quick_chip_is_left_alone(machine):
    accelerometer = machine.add_accelerometer(**{FREQUENCY: "200.000000"})
    machine.start_daemon()
    machine.claimant().turn(accelerometer, "left-up")
    assert accelerometer.read(FREQUENCY) == "200.000000"


def test_the_whole_devices_list_serves_a_channels_frequency(machine):
    accelerometer = machine.add_accelerometer(
        in_accel_sampling_frequency="15.620000", sampling_frequency_available="15.620000 31.260000 125"
    )
    machine.start_daemon()
    machine.claimant()
    assert accelerometer.read("in_accel_sampling_frequency").strip() == "31.26"
