"""Qualcomm's sensors: the lab boots sid, with sid's kernel and both packages installed."""

from Distributions.root import Root
from Lab.guest import LAB, LIMIT

PACKAGES = """busybox-static cpio dbus kmod libqrtr-dev libssc-tests python3-gi python3-protobuf
    python3-pytest python3-pytest-timeout qemu-system-x86 systemd udev xz-utils"""


def test_on_libsscs_mock(build_on):
    build = build_on("sid")
    root = Root("sid", "lab", build.folder, PACKAGES)
    root.apt_get("install", "--reinstall", build.package("upright"), build.package("upright-ssc"))
    lab = "env", "LAB_CACHE=/var/cache/lab", LAB / "lab.sh", "-S", "-t", str(LIMIT)
    pytest = "python3", "-m", "pytest", "-xv", f"--confcutdir={LAB}/Guest", "--timeout=600"
    root.run(*lab, *pytest, LAB / "Guest/test_ssc.py", online=True)
