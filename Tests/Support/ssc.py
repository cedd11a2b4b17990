"""A stand-in for upright-ssc and its socket unit, which speaks as upright-ssc(8) says."""

import contextlib
import socket
import socketserver
import threading
from pathlib import Path

from Support.names import POSES
from Support.waiting import is_readable, wait_for

KINDS = ("accelerometer", "light", "proximity", "compass")
GRAVITY = 9.80665
STREAM_INTERVAL = 0.04


class SensorCore:
    """Each connection is a helper. The accelerometer streams, and the others send their changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.values = {"light": "100", "proximity": "0", "compass": "90"}
        self.hold("normal")
        # What to answer for a kind in place of its name, before ending.
        self.refusals: dict[str, str] = {}
        self.requests: list[str] = []
        # The open connections that asked for samples, by kind.
        self.readers: dict[str, socket.socket] = {}
        self._hung: set[socket.socket] = set()
        self._server = socketserver.ThreadingUnixStreamServer(str(path), self._serve)  # type: ignore[arg-type]
        self._server.daemon_threads = True
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def hold(self, pose: str) -> None:
        self.values["accelerometer"] = " ".join(f"{g * GRAVITY:f}" for g in POSES[pose])

    def reader(self, kind: str) -> socket.socket:
        return wait_for(lambda: self.readers.get(kind), f"the {kind} to be read")

    def kill(self, kind: str) -> None:
        self.reader(kind).shutdown(socket.SHUT_RDWR)

    def hang(self, kind: str) -> None:
        self._hung.add(self.reader(kind))

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _serve(self, connection: socket.socket, *_: object) -> None:
        request = connection.recv(100).decode()
        self.requests.append(request.strip())
        verb, kind = request.split()
        with contextlib.suppress(OSError):
            refusal = self.refusals.get(kind)
            connection.sendall(f"{refusal or f'name {kind}-chip'}\n".encode())
            if verb == "read" and not refusal:
                self._send_samples(connection, kind)

    def _send_samples(self, connection: socket.socket, kind: str) -> None:
        self.readers[kind], sent = connection, None
        try:
            while not is_readable(connection.fileno(), STREAM_INTERVAL):
                if connection not in self._hung and (kind == "accelerometer" or sent != self.values[kind]):
                    sent = self.values[kind]
                    connection.sendall(f"sample {sent}\n".encode())
        finally:
            if self.readers.get(kind) is connection:
                del self.readers[kind]
