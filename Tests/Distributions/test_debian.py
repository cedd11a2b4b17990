"""The package on current Debian, built with Debian's own Swift."""

from pathlib import Path

import pytest

from Distributions.root import AS_BUILDER, RIG, Root

STOCK_VERSIONS = {"trixie": "3.7", "sid": "3.9"}
# What a desktop's package says of the service.
DESKTOP = """Package: desktop
Version: 1
Architecture: all
Maintainer: Nobody <nobody@example.org>
Depends: iio-sensor-proxy (>= 3.0)
Description: needs the service
"""


@pytest.fixture(scope="module", params=STOCK_VERSIONS)
def build(request, build_on):
    return build_on(request.param)


def test_lintian_has_no_error_or_warning(build):
    root = Root(build.suite, "tools", build.folder, "lintian")
    root.run(*AS_BUILDER, "lintian", "--fail-on", "error,warning", *build.folder.glob("*.changes"))


def test_it_replaces_iio_sensor_proxy_rotates_and_gives_way_again(build):
    root = Root(build.suite, "user", build.folder, f"{RIG} iio-sensor-proxy", fresh=True)
    unit = root.path / "usr/lib/systemd/system/iio-sensor-proxy.service"

    def installed():
        rows = root.run("dpkg-query", "-Wf", "${db:Status-Status} ${Package} ${Version}\n").splitlines()
        versions = {name: version for state, name, version in map(str.split, rows) if state == "installed"}
        return {
            name: versions[name] for name in ("desktop", "iio-sensor-proxy", "upright") if name in versions
        }

    (build.folder / "desktop/DEBIAN").mkdir(parents=True)
    (build.folder / "desktop/DEBIAN/control").write_text(DESKTOP)
    root.run("sh", "-ec", "dpkg-deb --build desktop /tmp/desktop.deb; dpkg --install /tmp/desktop.deb")
    assert installed()["iio-sensor-proxy"].startswith(STOCK_VERSIONS[build.suite])

    assert "run 'uprightctl setup' in your desktop" in root.apt_get("install", build.package("upright"))
    assert set(installed()) == {"desktop", "upright"}
    assert "Requires=upright.service" in unit.read_text().splitlines()
    assert root.run("dpkg", "--verify", "upright") == ""
    assert "swift" not in root.run("dpkg-query", "--show")
    root.run("id", "_upright")
    root.test(Path("/usr/bin"), "test_orientation.py", "test_buffers.py", "test_simulation.py")

    root.apt_get("install", "iio-sensor-proxy")
    root.apt_get("purge", "upright")
    assert set(installed()) == {"desktop", "iio-sensor-proxy"}
    assert root.run("dpkg", "--verify", "iio-sensor-proxy") == ""
    assert "upright" not in root.run("sh", "-c", "cat /etc/passwd; find /etc /usr")
