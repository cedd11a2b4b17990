"""An ACPI table that describes the chips whose drivers bind only to what firmware lists."""

import struct

from Lab.Census.chips import CHIPS

# Opcodes of ACPI's machine language.
NAME, BYTE, STRING, SCOPE, BUFFER, DEVICE = b"\x08", b"\x0a", b"\x0d", b"\x10", b"\x11", b"\x5b\x82"
SERIAL_BUS, END_OF_RESOURCES = 0x8E, b"\x79\0"
HEADER = struct.Struct("<4sIBB6s8sI4sI")
CHECKSUM_OFFSET = 9


def acpi_table() -> bytes:
    """An SSDT with a node for each such chip."""
    addresses = {chip.acpi_id: chip.address for chip in CHIPS.values() if chip.acpi_id}
    devices = (_device(f"LAB{index}", *entry) for index, entry in enumerate(addresses.items()))
    body = _sized(SCOPE, b"\\_SB_" + b"".join(devices))
    header = HEADER.pack(b"SSDT", HEADER.size + len(body), 2, 0, b"LAB", b"CENSUS", 1, b"LAB", 1)
    table = bytearray(header + body)
    table[CHECKSUM_OFFSET] = -sum(table) % 256
    return bytes(table)


def _device(name: str, acpi_id: str, address: int) -> bytes:
    """Its I2C resource names no real adapter, so Linux leaves the plugging to lab_i2c.c."""
    link = struct.pack("<BBBBHBHIH", 1, 0, 1, 2, 0, 1, 6, 400_000, address) + b"\\_SB\0"
    resources = struct.pack("<BH", SERIAL_BUS, len(link)) + link + END_OF_RESOURCES
    identity = NAME + b"_HID" + STRING + f"{acpi_id}\0".encode()
    settings = NAME + b"_CRS" + _sized(BUFFER, BYTE + bytes([len(resources)]) + resources)
    return _sized(DEVICE, name.encode() + identity + settings)


def _sized(opcode: bytes, body: bytes) -> bytes:
    """An object with its length, in the two-byte form."""
    length = len(body) + 2
    return opcode + bytes([0x40 | length & 0xF, length >> 4]) + body
