"""The Debian package: looked at here, and installed only in the guest."""

import getpass
import shutil
from pathlib import Path

import pytest

from Lab.guest import LIMIT, prepare_share, run_in_guest
from Support.installation import PROGRAMS, check_that_it_rotates, output_of, version
from Support.programs import BIN, PROJECT

pytestmark = pytest.mark.timeout(2 * LIMIT)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    output_of("packaging/build-deb.sh", BIN, folder)
    return folder / f"upright_{version()}_{output_of('dpkg', '--print-architecture').strip()}.deb"


@pytest.fixture
def share(package, tmp_path):
    """The guest's first folder, with what it needs to install the package."""
    share = prepare_share(tmp_path)
    shutil.copy(package, share)
    copy_package_database(share / "dpkg")
    return share


def test_the_package_under_systemd(share):
    sandbox = f"APT::Sandbox::User={getpass.getuser()}"
    output_of("apt-get", "-qq", "-o", sandbox, "download", "iio-sensor-proxy", cwd=share)
    run_in_guest("test_package.py", share.parent, "-S", "-s", PROJECT)


def test_the_tablet_switch_under_systemd_and_libinput(share):
    run_in_guest("test_hinge.py", share.parent, "-S")


def test_installing_beside_keyboards_and_graphics_cards(share):
    options = ["-q", "-device", "-q", "bochs-display"] * 5
    for number, mounting in enumerate(("left_side_up", "right_side_up", "upside_down", "normal"), 1):
        options += ["-a", f"video=Virtual-{number}:panel_orientation={mounting}"]
    run_in_guest("test_installing.py", share.parent, "-S", *options)


def test_the_switchs_rule_a_sign_and_a_login_screen(share):
    # Installing greetd would make it this machine's login screen.
    output_of(
        "apt-get", "-qq", "-o", f"APT::Sandbox::User={getpass.getuser()}", "download", "greetd", cwd=share
    )
    output_of("dpkg-deb", "--extract", *share.glob("greetd_*.deb"), share / "greetd")
    run_in_guest("test_sessions.py", share.parent, "-S", "-s", PROJECT / "docs")


def copy_package_database(folder):
    """Tells the guest's dpkg what is in the /usr that it shares with this machine."""
    fields = "Package", "Status", "Version", "Architecture", "Multi-Arch", "Provides", "Maintainer"
    layout = "".join(f"{field}: ${{{field}}}\n" for field in fields) + "Description: -\n\n"
    stanzas = [
        stanza.replace("Provides: \n", "")
        for stanza in output_of("dpkg-query", "--show", "--showformat", layout).split("\n\n")
        if "ok installed" in stanza and stanza.split()[1] not in ("iio-sensor-proxy", "upright")
    ]
    (folder / "info").mkdir(parents=True)
    (folder / "status").write_text("\n\n".join(stanzas) + "\n")
    (folder / "info/format").write_text("1\n")
    (folder / "names").write_text(output_of("dpkg-query", "--show", "--showformat", "${binary:Package}\n"))
    # Without an owner for /lib, dpkg would delete that link with the last package that uses it.
    shutil.copy(Path("/var/lib/dpkg/info/base-files.list"), folder / "info")


def test_lintian_has_no_error_or_warning(package):
    assert "W: " not in output_of("lintian", "--fail-on", "error,warning", package)


def test_it_stands_in_for_iio_sensor_proxy(package):
    assert output_of("dpkg-deb", "--field", package, "Provides", "Conflicts", "Replaces").splitlines() == [
        "Provides: iio-sensor-proxy (= 3.9)",
        "Conflicts: iio-sensor-proxy",
        "Replaces: iio-sensor-proxy",
    ]


def test_unpacked_it_rotates_without_a_swift_runtime(package, machine, tmp_path):
    output_of("dpkg-deb", "--extract", package, tmp_path)
    for program in PROGRAMS:
        libraries = output_of("ldd", tmp_path / "usr/bin" / program)
        assert "swift" not in libraries and "not found" not in libraries
        assert machine.run(tmp_path / "usr/bin" / program, "--version").stdout == f"{program} {version()}\n"
    check_that_it_rotates(machine, tmp_path / "usr")
