"""The RPM, under Debian's rpm and dnf, in a root of its own. It needs no guest."""

import os
import platform

import pytest

from Support.installation import output_of
from Support.programs import BIN

# What the spec needs of the system, by Fedora's names.
SYSTEM = "/bin/sh", "dbus", "libiio", "polkit", "systemd", "systemd-udev"
# The least that secilc takes for a policy, with the two types as the reference policy names them.
BASE_POLICY = """
(class chr_file (getattr ioctl open read write))
(classorder (chr_file))
(sid kernel) (sidorder (kernel))
(user system_u) (role system_r) (type init_t) (type event_device_t)
(userrole system_u system_r) (roletype system_r init_t)
(sensitivity s0) (sensitivityorder (s0))
(userlevel system_u (s0)) (userrange system_u ((s0) (s0)))
(sidcontext kernel (system_u system_r init_t ((s0) (s0))))
"""


def rpmbuild(folder, spec):
    places = [f"--define={macro} {folder}" for macro in ("_topdir", "_sourcedir", "_dbpath", "_tmppath")]
    # Debian's rpm would find Debian's libraries, which the root does not have.
    plain = "--define=__find_requires %{nil}", "--define=_use_internal_dependency_generator 0"
    output_of("rpmbuild", "-bb", "--nodeps", *places, *plain, spec, cwd=folder, UPRIGHT_BIN=str(BIN))


def build_empty_package(folder, name, *tags):
    head = f"Name: {name}", "Version: 3.9", "Release: 1", "Summary: -", "License: MIT"
    (folder / f"{name}.spec").write_text("\n".join([*head, *tags, "%description", "%files", ""]))
    rpmbuild(folder, f"{name}.spec")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rpm")
    output_of("packaging/dist.sh", folder)
    rpmbuild(folder, "upright.spec")
    build_empty_package(folder, "system", "Provides: " + " ".join(SYSTEM))
    build_empty_package(folder, "iio-sensor-proxy")
    # As Fedora's kwin has it.
    build_empty_package(folder, "desktop", "Requires: iio-sensor-proxy%{?_isa}")
    output_of("createrepo_c", folder / "RPMS")
    return folder / "RPMS"


@pytest.mark.skipif(os.geteuid() != 0, reason="dnf installs only for root")
def test_dnf_keeps_a_desktop_that_requires_iio_sensor_proxy_by_architecture(repository, tmp_path):
    # Debian's rpm keeps its database in the home folder, where dnf does not look.
    (tmp_path / ".rpmmacros").write_text("%_dbpath /var/lib/rpm\n")

    def dnf(*words):
        place = f"--installroot={tmp_path}/root", "--releasever=1", f"--repofrompath=local,{repository}"
        # The root has no shell for the scripts.
        settings = "--repo=local", "--nogpgcheck", "--noplugins", "--setopt=tsflags=noscripts"
        return output_of("dnf", "--assumeyes", "--quiet", *place, *settings, *words, HOME=str(tmp_path))

    def installed():
        query = "rpm", f"--root={tmp_path}/root", "--query", "--all", "--queryformat=%{name} "
        return set(output_of(*query, HOME=str(tmp_path)).split())

    dnf("install", "desktop", "iio-sensor-proxy", "--exclude=upright")
    assert installed() == {"desktop", "iio-sensor-proxy"}
    dnf("install", "--allowerasing", "upright")
    assert installed() == {"desktop", "system", "upright"}


def test_its_selinux_module_compiles_and_lets_systemd_open_uinput(repository, tmp_path):
    package = next(repository.glob(f"{platform.machine()}/upright-[0-9]*.rpm"))
    output_of("sh", "-c", 'rpm2archive - <"$0" | tar -xz', package, cwd=tmp_path)
    module = tmp_path / "usr/share/selinux/packages/upright.cil"
    (tmp_path / "base.cil").write_text(BASE_POLICY)
    output_of("secilc", "base.cil", module, cwd=tmp_path)
    for right in "getattr", "open", "read", "write":
        (tmp_path / "never.cil").write_text(f"(neverallow init_t event_device_t (chr_file ({right})))")
        complaint = output_of("secilc", "base.cil", "never.cil", module, cwd=tmp_path, status=255)
        assert "neverallow check failed" in complaint
