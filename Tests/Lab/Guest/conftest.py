import pytest

from Lab.Guest.system import install_policies, running_service


@pytest.fixture(scope="session")
def policies():
    install_policies()


@pytest.fixture
def service(policies):
    """The daemon, started with no sensor plugged in. It must last, and stop cleanly."""
    with running_service() as service:
        yield service
        assert service.daemon.stop() == 0
