"""Models of compositors that Debian lacks, each as its source has it: niri, and Hyprland without Lua."""

import json
import socket
import struct
from pathlib import Path
from typing import Any

from Support.machine import Machine
from Support.sockets import Server

PANEL = "eDP-1"
# The first number of an object that a Wayland server makes.
HEAD = 0xFF000000


def wayland_message(sender: int, opcode: int, *arguments: int | str) -> bytes:
    def packed(argument: int | str) -> bytes:
        if isinstance(argument, int):
            return struct.pack("=I", argument)
        return packed(len(argument) + 1) + argument.encode().ljust(len(argument) // 4 * 4 + 4, b"\0")

    body = b"".join(map(packed, arguments))
    return struct.pack("=IHH", sender, opcode, 8 + len(body)) + body


class OffsetCompositor:
    """Has one panel and wlr output management. As niri does, it adds `offset` and lists the sum."""

    def __init__(self, machine: Machine, offset: int = 0) -> None:
        self.offset = offset
        self.requested = 0
        # A configuration takes the place of all of niri's settings for the output.
        self.has_owners_settings = True
        self._managers: list[tuple[socket.socket, int]] = []
        machine.keep(Server(machine.folder / "wayland-1", self._serve))
        machine.environment["WAYLAND_DISPLAY"] = "wayland-1"

    def shown(self) -> int:
        return (self.requested + self.offset) % 4

    def turn(self, transform: int) -> None:
        self.requested = transform
        for connection, manager in self._managers:
            if connection.fileno() >= 0:
                connection.sendall(wayland_message(HEAD, 7, self.shown()) + wayland_message(manager, 1, 1))

    def _serve(self, connection: socket.socket) -> None:
        kinds = {1: "display"}
        transform = 0
        while header := connection.recv(8, socket.MSG_WAITALL):
            target, opcode, size = struct.unpack("=IHH", header)
            body = connection.recv(size - 8, socket.MSG_WAITALL) if size > 8 else b""
            words = memoryview(body).cast("I")
            match kinds[target], opcode:
                case "display", 0:
                    connection.sendall(wayland_message(words[0], 0, 0) + wayland_message(1, 1, words[0]))
                case "display", 1:
                    kinds[words[0]] = "registry"
                    connection.sendall(wayland_message(words[0], 0, 1, "zwlr_output_manager_v1", 4))
                case "registry", 0:
                    kinds[words[-1]] = "manager"
                    self._list(connection, words[-1])
                case "manager", 0:
                    kinds[words[0]] = "configuration"
                    transform = 0
                case "configuration", 0:
                    kinds[words[0]] = "head settings"
                case "head settings", 3:
                    transform = words[0]
                case "configuration", 2:
                    self.has_owners_settings = False
                    connection.sendall(wayland_message(target, 0))
                    self.turn(transform)

    def _list(self, connection: socket.socket, manager: int) -> None:
        events: list[tuple[Any, ...]] = [(manager, 0, HEAD), (HEAD, 0, PANEL), (HEAD, 4, 1)]
        events += [(HEAD, 7, self.shown()), (manager, 1, 1)]
        connection.sendall(b"".join(wayland_message(*event) for event in events))
        self._managers.append((connection, manager))


class Niri(OffsetCompositor):
    def __init__(self, machine: Machine, offset: int = 0) -> None:
        super().__init__(machine, offset)
        path = machine.keep(Server(machine.folder / "niri.sock", self._answer)).path
        machine.environment.update(NIRI_SOCKET=str(path), XDG_CURRENT_DESKTOP="niri")

    def _answer(self, connection: socket.socket) -> None:
        request = json.loads(connection.makefile().readline())["Output"]
        assert request["output"] == PANEL
        connection.sendall(b'{"Ok":{"OutputConfigChanged":"Applied"}}\n')
        self.turn(["Normal", "90", "180", "270"].index(request["action"]["Transform"]["transform"]))


class HyprlandWithoutLua:
    """Has one panel, under the rule of its name or else the rule for any output."""

    def __init__(self, machine: Machine, rule: str, devices: tuple[str, ...] = ()) -> None:
        self.rules: dict[str, dict[str, str]] = {}
        self.devices: dict[str, dict[str, str]] = {name: {} for name in devices}
        self._add(rule)
        folder = Path(machine.folder, "hypr/instance")
        machine.keep(Server(folder / ".socket.sock", self._serve))
        machine.environment.update(HYPRLAND_INSTANCE_SIGNATURE=folder.name, XDG_CURRENT_DESKTOP="Hyprland")

    def rule(self) -> dict[str, str]:
        return self.rules.get(PANEL) or self.rules[""]

    def _add(self, rule: str) -> None:
        name, *words = rule.split(",")
        if words[0] != "transform":
            settings = dict(zip(words[3::2], words[4::2], strict=True))
            self.rules[name] = {"mode": words[0], "position": words[1], "scale": words[2], **settings}
        elif name in self.rules:
            self.rules[name]["transform"] = words[1]

    def _serve(self, connection: socket.socket) -> None:
        connection.sendall(self._answer(connection.recv(1023).decode().partition("/")[2]).encode())

    def _answer(self, command: str) -> str:
        match command.split(" ", 2):
            case ["monitors", "all"]:
                return json.dumps([self._monitor()])
            case ["devices"]:
                return json.dumps({"touch": [{"name": name} for name in self.devices], "tablets": [{}]})
            case ["keyword", "monitor", rule]:
                self._add(rule)
            case ["keyword", keyword, value]:
                name, key = keyword.removeprefix("device[").split("]:")
                self.devices[name][key] = value
            case _:
                return "unknown request"
        return "ok"

    def _monitor(self) -> dict[str, Any]:
        rule = self.rule()
        return {
            **{"id": 0, "name": PANEL, "width": 2400, "height": 1600, "refreshRate": 90, "x": 0, "y": 0},
            "scale": round(float(rule["scale"]), 2),
            "transform": int(rule.get("transform", 0)),
            "vrr": rule.get("vrr") == "1",
            "mirrorOf": "none",
            "currentFormat": "XRGB2101010" if rule.get("bitdepth") == "10" else "XRGB8888",
            "colorManagementPreset": rule.get("cm", "srgb"),
            "sdrBrightness": float(rule.get("sdrbrightness", 1)),
        }
