"""`make install` and `make uninstall`, into folders."""

import re
import shlex

import pytest

from Support.installation import PROGRAMS, check_that_it_rotates, files_in, output_of, version
from Support.programs import BIN


def make(*words, **options):
    return output_of("make", f"UPRIGHT_BIN={BIN}", *words, **options)


@pytest.mark.parametrize("name", ["prefix", "with a space/"])
def test_a_private_prefix_rotates_and_is_emptied_again(machine, tmp_path, name):
    prefix = tmp_path / name
    make("install", f"PREFIX=~/{name}", HOME=str(tmp_path))
    check_that_it_rotates(machine, prefix)
    for unit, program in ("system/upright", "uprightd"), ("user/upright-autorotate", "uprightctl"):
        start = (prefix / f"lib/systemd/{unit}.service").read_text().partition("\nExecStart=")[2]
        assert shlex.split(start.splitlines()[0])[0] == str(prefix / "bin" / program)
    for helper in "upright-setup", "upright-panel":
        rules = (prefix / "lib/udev/rules.d/80-upright.rules").read_text()
        assert str(prefix / "libexec/upright" / helper) in rules
    assert f"Upright {version()}" in (prefix / "share/man/man1/uprightctl.1").read_text()
    make("uninstall", f"PREFIX={prefix}")
    assert files_in(tmp_path) == set()
    assert not list(tmp_path.rglob("*upright*"))


@pytest.mark.parametrize("prefix", ["usr", "usr/local"])
def test_a_staged_system_has_its_files_where_they_are_looked_for(tmp_path, prefix):
    make("install", f"DESTDIR={tmp_path}", f"PREFIX=/{prefix}")
    assert files_in(tmp_path) >= {
        *(f"{prefix}/bin/{program}" for program in PROGRAMS),
        f"{prefix}/lib/systemd/system/iio-sensor-proxy.service",
        f"{prefix}/lib/sysusers.d/upright.conf",
        "usr/share/dbus-1/system.d/org.upright.conf",
        "usr/share/dbus-1/system-services/org.upright.Rotation1.service",
        "usr/share/polkit-1/actions/org.upright.policy",
        "etc/upright/upright.conf",
    }
    unit = tmp_path / prefix / "lib/systemd/system/upright.service"
    assert f"\nExecStart=/{prefix}/bin/uprightd\n" in unit.read_text()
    make("uninstall", f"DESTDIR={tmp_path}", f"PREFIX=/{prefix}")
    assert files_in(tmp_path) == set()


def test_each_link_of_the_installed_manual_leads_to_a_file_and_a_heading(tmp_path):
    make("install", f"PREFIX={tmp_path}")
    manual = tmp_path / "share/doc/upright"
    # As the packages do.
    (manual / "LICENSE").unlink()
    links = [
        (page, *link.partition("#")[::2])
        for page in manual.rglob("*.md")
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"(?s)```.*?```", "", page.read_text()))
    ]
    assert links
    for page, name, anchor in links:
        target = page.parent / name if name else page
        assert target.is_file(), f"{page.name} links to {name}"
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
        anchors = ["", *(re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings)]
        assert anchor in anchors, f"{page.name} links to {name}#{anchor}"


def test_an_edited_configuration_outlives_installing_and_uninstalling(tmp_path):
    make("install", f"DESTDIR={tmp_path}")
    configuration = tmp_path / "etc/upright/upright.conf"
    configuration.write_text("[Light]\nSensor=off\n")
    make("install", f"DESTDIR={tmp_path}")
    assert "Keeping" in make("uninstall", f"DESTDIR={tmp_path}")
    assert files_in(tmp_path) == {"etc/upright/upright.conf"}
    assert configuration.read_text() == "[Light]\nSensor=off\n"


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [("PREFIX=opt", "absolute"), ("PREFIX=/opt/100%", "cannot name"), ("UPRIGHT_BIN=unbuilt", "Run 'make'")],
)
def test_a_bad_setting_is_refused_before_anything_is_written(tmp_path, setting, complaint):
    assert complaint in make("install", f"DESTDIR={tmp_path}/", setting, status=2)
    assert not list(tmp_path.iterdir())


def test_the_pkgbuild_asks_for_swift_as_the_aur_provides_it():
    """swift-bin provides this name without a version, which no comparison of versions accepts."""
    needs = output_of("bash", "-c", '. packaging/arch/PKGBUILD && echo "${makedepends[@]}"').split()
    assert [name for name in needs if name.startswith("swift")] == ["swift-language"]


def test_dist_replaces_its_own_folder_and_no_other(tmp_path):
    for _ in range(2):
        output_of("packaging/dist.sh", tmp_path / "ours")
    theirs = tmp_path / "checkout/upright.spec"
    theirs.parent.mkdir()
    theirs.write_text("Name: upright\n")
    assert "holds other files" in output_of("packaging/dist.sh", theirs.parent, status=1)
    assert theirs.read_text() == "Name: upright\n"
