"""Touch screens and pens, as udev shows them."""

from Support.hardware import Hardware


def add_touch_device(
    hardware: Hardware,
    name: str,
    number: int = 1,
    kind: str = "ID_INPUT_TOUCHSCREEN",
    is_direct: bool = True,
    **properties: str,
) -> str:
    """Returns its event node. A pen's kind is ID_INPUT_TABLET."""
    device = hardware.add_device("input", f"input{number}", {"name": name, "properties": 2 * is_direct})
    node = f"/dev/input/event{number}"
    hardware.add_device("input", f"event{number}", {}, {kind: "1", "DEVNAME": node, **properties}, device)
    return node
