import functools

import pytest

from Distributions.root import Build


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "Distributions":
            item.add_marker(pytest.mark.timeout(2 * 3600))


@pytest.fixture(scope="session")
def build_on(tmp_path_factory):
    """Builds once for each suite."""
    return functools.cache(lambda suite: Build(suite, tmp_path_factory.mktemp(suite)))
