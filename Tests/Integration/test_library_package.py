"""A package outside the checkout, made of the manual's snippets, that depends on Upright through git."""

import fcntl
import itertools
import os
import re
import shutil
import subprocess

import pytest

from Support.names import ROTATION
from Support.programs import PROJECT, SANITIZED
from Support.rotation import LANDSCAPE, SUPPORTED
from Support.waiting import wait_for

pytestmark = [
    pytest.mark.timeout(1500),
    pytest.mark.skipif(SANITIZED, reason="the outside package is built without a sanitizer"),
]

UPRIGHT = '.product(name: "Upright", package: "upright")'
MORE_TARGETS = f"""
package.targets += [
    .systemLibrary(name: "CGLib"),
    .executableTarget(name: "GLibTurns", dependencies: ["CGLib", {UPRIGHT}]),
    .executableTarget(name: "Readme", dependencies: [{UPRIGHT}]),
    .executableTarget(name: "Fragments", dependencies: [{UPRIGHT}]),
    .testTarget(name: "TurnsTests", dependencies: [{UPRIGHT}]),
]
"""
CGLIB = {
    "Sources/CGLib/module.modulemap": 'module CGLib [system] { header "shim.h" link "glib-2.0" export * }\n',
    "Sources/CGLib/shim.h": "#include <glib-unix.h>\n",
}
SWIFT_BLOCK = re.compile(r"^```swift\n(.*?)^```$", re.MULTILINE | re.DOTALL)
CLOCKWISE = ["Portrait", "Landscape Right", "Portrait Upside Down", "Landscape Left"]


def run(*command, cwd):
    """Returns what it wrote."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("LD_PRE", "GIT_"))}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def swift(package, command, *arguments):
    """Keeps the throwaway repository out of the user's caches and trusted fingerprints."""
    state = package.parent / "swiftpm"
    return run("swift", command, "--cache-path", state, "--security-path", state, *arguments, cwd=package)


def publish(repository):
    """Commits the working tree, so that it is what gets tested."""
    for folder in ("Examples", "Sources", "Tests"):
        shutil.copytree(PROJECT / folder, repository / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(PROJECT / "Package.swift", repository)
    settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgSign=false", "tag.gpgSign=false"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for step in ("init --initial-branch main", "add .", "commit --message Release", "tag 1.0.0"):
        run(*git, *step.split(), cwd=repository)


def write_snippets(package, repository):
    """A snippet whose first line names a file becomes that file. The others become functions."""
    files = dict(CGLIB)
    readme = (PROJECT / "README.md").read_text()
    [files["Sources/Readme/main.swift"]] = re.findall(SWIFT_BLOCK, readme)
    fragments = {"swift": [], "rotation": []}
    for page, bodies in fragments.items():
        text = (PROJECT / "docs" / f"{page}.md").read_text()
        assert page != "swift" or set(re.findall(r"^```(.*)", text, re.MULTILINE)) == {"swift", ""}
        for snippet in re.findall(SWIFT_BLOCK, text):
            if snippet.startswith("// swift-tools-version"):
                by_path, url = 'path: "../upright"', f'url: "{repository.as_uri()}"'
                # Only for a version does SwiftPM refuse products with unsafe flags.
                files["Package.swift"] = snippet.replace(by_path, f'{url}, from: "1.0.0"') + MORE_TARGETS
                files["../ByBranch/Package.swift"] = snippet.replace(by_path, f'{url}, branch: "main"')
                files["../ByPath/Package.swift"] = snippet
            elif path := re.match(r"// ((?:Sources|Tests)/\S+)\n", snippet):
                files[path[1]] = snippet
            else:
                bodies.append(snippet)
        assert bodies, f"{page}.md has no snippets"
        for number, body in enumerate(bodies):
            imports = "".join(re.findall(r"^import .*\n", body, re.MULTILINE))
            function = f"@MainActor func {page}{number}() async throws {{\n{body.replace(imports, '', 1)}}}\n"
            files[f"Sources/Fragments/{page}{number}.swift"] = f"import Upright\n{imports}{function}"
    # Those of rotation.md need no daemon, so they are run too.
    calls = "".join(f"try await rotation{number}()\n" for number in range(len(fragments["rotation"])))
    files["Sources/Fragments/main.swift"] = calls
    package.mkdir()
    for name, text in files.items():
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text)


@pytest.fixture(scope="module")
def package(tmp_path_factory, worker_id):
    """Built once for all of pytest's workers. They take turns, because SwiftPM locks the package."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "outside"
    folder.mkdir(exist_ok=True)
    package = folder / "Turns"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not package.exists():
            publish(folder / "upright")
            write_snippets(package, folder / "upright")
            # Not through pkgConfig: SwiftPM warns of the -pthread that newer GLib asks for.
            headers = run("pkg-config", "--cflags-only-I", "glib-2.0", cwd=folder).split()
            flags = [word for header in headers for word in ("-Xcc", header)]
            (folder / "log").write_text(swift(package, "build", "--build-tests", *flags))
        assert (folder / "log").exists(), "the build failed in another test"
        yield package


def test_the_snippets_compile_cleanly_and_what_they_assert_holds(package):
    assert "warning:" not in (package.parent / "log").read_text()
    run(package / ".build/debug/Fragments", cwd=package)
    assert "aVideoStaysInLandscape() passed" in swift(package, "test", "--skip-build")


@pytest.mark.parametrize("program", ["Turns", "GLibTurns"])
def test_it_prints_the_simulated_daemons_turns(package, machine, program):
    machine.start_daemon("--session", "--simulate")
    app = machine.spawn("stdbuf", "-oL", package / ".build/debug" / program)

    def quarter_turn():
        lines = [line.rpartition(" ") for line in app.output().split("\n")[:-1]]
        pairs = itertools.pairwise(lines)
        return next(((old[0], new[0], new[2]) for old, new in pairs if new[2] != "unknown"), None)

    old, new, direction = wait_for(quarter_turn, "a turn")
    step = {"clockwise": 1, "anticlockwise": -1}[direction]
    assert CLOCKWISE[(CLOCKWISE.index(old) + step) % 4] == new


def test_the_readmes_sample_holds_landscape_and_follows_the_device(package, machine):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    app = machine.spawn("stdbuf", "-oL", package / ".build/debug/Readme")
    machine.observer.await_property(SUPPORTED, LANDSCAPE, ROTATION)
    app.await_output("Held as landscapeLeft")
    sensor.hold("left-up")
    app.await_output("Held as portrait, shown as landscapeRight")


def test_it_links_libdbus_and_no_foundation_or_sensor_library(package):
    libraries = run("ldd", package / ".build/debug/Turns", cwd=package)
    assert "libdbus-1" in libraries
    assert not re.search("Foundation|libiio|libudev", libraries)


def test_it_can_depend_on_a_version_a_branch_or_a_path(package):
    assert '"version" : "1.0.0"' in (package / "Package.resolved").read_text()
    other = package.with_name("ByBranch")
    swift(other, "package", "resolve")
    assert '"branch" : "main"' in (other / "Package.resolved").read_text()
    assert "upright" in swift(package.with_name("ByPath"), "package", "show-dependencies")
