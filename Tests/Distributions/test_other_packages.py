"""The RPM spec and the PKGBUILD, under sid's rpm and makepkg, around the programs of sid's build.

Their dependencies have Fedora's and Arch's names, which cannot be checked here.
"""

import re

import pytest

from Distributions.root import AS_BUILDER, Root, write_source

# Where each distribution keeps what Debian keeps elsewhere.
PLACES = {
    "usr/share/zsh/site-functions/": "usr/share/zsh/vendor-completions/",
    "usr/lib/upright/": "usr/libexec/upright/",
}
# bsdtar cannot open what sid's rpm writes.
UNPACKERS = {".deb": 'dpkg-deb --fsys-tarfile "$0"', ".rpm": 'rpm2archive - <"$0"'}
# Each distribution's own bookkeeping.
PECULIAR = re.compile(
    r"\.[A-Z]+$|usr/lib/\.build-id|usr/share/(licenses|lintian|selinux)/"
    r"|usr/share/doc/[^/]+/(copyright|changelog.gz)$"
)


@pytest.fixture(scope="module")
def build(build_on):
    return build_on("sid")


@pytest.fixture(scope="module")
def root(build):
    tools = (
        "build-essential libarchive-tools libqrtr-glib-dev libssc-dev makepkg pacman-package-manager rpm zstd"
    )
    return Root("sid", "tools", build.folder, tools)


def pack(root, build, name, *command):
    """Runs a packaging tool in a new copy of what `make dist` writes."""
    folder = write_source(build.folder / name).parent
    root.run("chown", "-R", "nobody:nogroup", folder)
    root.run(*AS_BUILDER, f"UPRIGHT_BIN={build.tree}/.build/release", *command, cwd=folder)
    return folder


def files_of(root, package):
    """The mode and path of each file, as Debian would place it."""
    archive = UNPACKERS.get(package.suffix, 'cat "$0"')
    files = set()
    for row in map(str.split, root.run("sh", "-c", f"{archive} | bsdtar -tvf -", package).splitlines()):
        mode, path = row[0], row[8].removeprefix("./")
        for theirs, debians in PLACES.items():
            path = path.replace(theirs, debians)
        if not mode.startswith("d") and not PECULIAR.match(path):
            files.add((mode, path))
    assert files
    return files


def test_the_rpms_hold_the_files_of_the_debs(root, build):
    places = [
        f"--define={macro} {build.folder}/rpm" for macro in ("_topdir", "_sourcedir", "_dbpath", "_tmppath")
    ]
    folder = pack(root, build, "rpm", "rpmbuild", "-bb", "--nodeps", "--with=ssc", *places, "upright.spec")
    for name in "upright", "upright-ssc":
        (package,) = folder.glob(f"RPMS/*/{name}-[0-9]*.rpm")
        assert files_of(root, package) == files_of(root, build.package(name))


def test_the_arch_packages_hold_the_files_of_the_debs(root, build):
    folder = pack(root, build, "arch", "makepkg", "--nodeps")
    for name in "upright", "upright-ssc":
        (package,) = folder.glob(f"{name}-[0-9]*.pkg.tar*")
        assert files_of(root, package) == files_of(root, build.package(name))
