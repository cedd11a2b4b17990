"""Compositors' own sockets, for what no real compositor here can be made to do."""

import contextlib
import json
import socket
import struct
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

RUN_COMMAND, SUBSCRIBE, GET_OUTPUTS, GET_INPUTS = 0, 2, 3, 100
SWAY_HEADER = struct.Struct("=6sII")


class Server:
    """Listens on a Unix socket, and serves each connection on a thread."""

    def __init__(self, path: Path, serve: Callable[[socket.socket], None]) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        self._listener = socket.create_server(str(path), family=socket.AF_UNIX)
        threading.Thread(target=self._accept, args=[serve], daemon=True).start()

    def _accept(self, serve: Callable[[socket.socket], None]) -> None:
        def serve_and_close(connection: socket.socket) -> None:
            with connection, contextlib.suppress(ConnectionError):
                serve(connection)

        with contextlib.suppress(OSError):
            while True:
                connection, _ = self._listener.accept()
                threading.Thread(target=serve_and_close, args=[connection], daemon=True).start()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()


def send_to_sway(connection: socket.socket, kind: int, payload: str) -> None:
    connection.sendall(SWAY_HEADER.pack(b"i3-ipc", len(payload.encode()), kind) + payload.encode())


def receive_from_sway(connection: socket.socket) -> tuple[int, str]:
    _, length, kind = SWAY_HEADER.unpack(connection.recv(SWAY_HEADER.size, socket.MSG_WAITALL))
    return kind, connection.recv(length, socket.MSG_WAITALL).decode() if length else ""


def ask_sway(path: str, kind: int, payload: str) -> Any:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(path)
        send_to_sway(connection, kind, payload)
        return json.loads(receive_from_sway(connection)[1])


class SwaySocket(Server):
    """Gives each request to `answer`. It ends a subscription at once, so it sends no events."""

    def __init__(self, path: Path, answer: Callable[[int, str], Any]) -> None:
        def serve(connection: socket.socket) -> None:
            kind, payload = receive_from_sway(connection)
            if kind != SUBSCRIBE:
                send_to_sway(connection, kind, json.dumps(answer(kind, payload)))

        super().__init__(path, serve)
