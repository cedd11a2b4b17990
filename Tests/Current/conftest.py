import pytest


@pytest.fixture
def sensor(machine):
    sensor = machine.add_accelerometer("left-up")
    machine.start_daemon()
    return sensor
