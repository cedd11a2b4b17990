#!/usr/bin/python3
"""Fails if the public Swift API of the last release is broken. Arguments are passed on to SwiftPM.

SwiftPM takes `package` declarations for public ones. So they are removed from its description of the
release, and a second check finds what has gone from `public` to `package`.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

RELEASE = "036e1bd2a2cf594af316fb231b5433e25b292dc7"
PROJECT = Path(__file__).resolve().parents[2]
BASELINES = PROJECT / ".build/api"


def without_internals(node: dict[str, Any]) -> dict[str, Any]:
    for key in {"children", "accessors"} & node.keys():
        node[key] = [without_internals(child) for child in node[key] if not child.get("isInternal")]
    return node


def symbols(node: dict[str, Any], parent: str = "") -> dict[str, str]:
    """The readable name of each declaration, by its mangled one."""
    name = f"{parent}.{node['printedName']}" if "declKind" in node else parent
    found = {node["usr"]: name} if "declKind" in node and "usr" in node else {}
    for child in node.get("children", []) + node.get("accessors", []):
        found |= symbols(child, name)
    return found


def current_api(module: str) -> Any:
    headers = subprocess.check_output(["pkg-config", "--cflags-only-I", "dbus-1"], text=True).split()
    folders = [
        PROJECT / ".build/debug/Modules",
        *(path.parent for path in PROJECT.glob("Sources/*/*.modulemap")),
    ]
    output = BASELINES / "current.json"
    command = [
        "swift-api-digester",
        "-dump-sdk",
        "-abort-on-module-fail",
        "-module",
        module,
        "-o",
        str(output),
    ]
    subprocess.run([*command, *headers, *(f"-I{folder}" for folder in folders)], check=True)
    return json.loads(output.read_text())["ABIRoot"]


def main() -> int:
    command = ["swift", "package", *sys.argv[1:], "diagnose-api-breaking-changes", RELEASE]
    command += ["--baseline-dir", str(BASELINES)]
    if not any(BASELINES.glob(f"{RELEASE}/*.json")):
        print("Building the last release, to describe its API.", flush=True)
        # Its verdict counts `package` declarations. A real failure comes again below.
        subprocess.run(command, cwd=PROJECT, capture_output=True, check=False)
    released = {}
    for path in BASELINES.glob(f"{RELEASE}/*.json"):
        description = json.loads(path.read_text())
        released[path.stem] = symbols(without_internals(description["ABIRoot"]), path.stem)
        path.write_text(json.dumps(description))
    if status := subprocess.run(command, cwd=PROJECT, check=False).returncode:
        return status
    if not released:
        sys.exit(f"SwiftPM left no description of the release in {BASELINES}.")
    for module, names in released.items():
        api = current_api(module)
        hidden = symbols(api).keys() - symbols(without_internals(api)).keys()
        for symbol in hidden & names.keys():
            print(f"API breakage: {names[symbol]} is no longer public")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
