"""Each file in layouts/ describes a machine's sensors, and what the daemon must make of them."""

import json
from pathlib import Path

import pytest

from Support.waiting import wait_until_equal

LAYOUTS = sorted(Path(__file__).with_name("layouts").glob("*.json"))


@pytest.mark.parametrize("has_type_words", [True, False], ids=["with-type-words", "by-attributes"])
@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.stem)
def test_layout(machine, path, has_type_words):
    layout = json.loads(path.read_text())
    for device in layout["devices"]:
        attributes = {name: text.encode() for name, text in device["attributes"].items()}
        if not has_type_words:
            device["properties"].pop("IIO_SENSOR_PROXY_TYPE", None)
        machine.add_device(device["subsystem"], device["name"], attributes, device["properties"])
    machine.start_daemon()
    client = machine.client()
    for sensor in layout["claim"]:
        client.claim(sensor)
    expected = pytest.approx(layout["expect"], rel=0.001)
    wait_until_equal(lambda: {name: client.get(name) for name in layout["expect"]}, expected, layout["about"])
