"""A mocked logind with one seat."""

from pathlib import Path

from gi.repository import GLib

from Support.names import Interface
from Support.service import Reply, Service

LOGIND = "org.freedesktop.login1"
MANAGER = Interface(LOGIND, "/org/freedesktop/login1", LOGIND + ".Manager")
SEAT = Interface(LOGIND, MANAGER.path + "/seat/seat0", LOGIND + ".Seat")


class Logind(Service):
    """Starts with session "c1" of user 1000 active on seat0."""

    def __init__(self, socket_path: Path) -> None:
        super().__init__(socket_path, LOGIND)
        self.methods["GetSeat"] = lambda _: Reply("o", (SEAT.path,))
        self.methods["GetSession"] = self._get_session
        self.activate("c1")
        self.start()

    def activate(self, session: str | None, user: int = 1000) -> None:
        """Brings a session to the front of the seat, creating it if it is new. None leaves no session."""
        path = "/"
        if session is not None:
            path = _session(session).path
            if _session(session) not in self.properties:
                self._add(session, user)
        for interface in self.properties:
            if interface != SEAT:
                self.change(interface, Active=GLib.Variant("b", interface.path == path))
        self.change(SEAT, ActiveSession=GLib.Variant("(so)", (session or "", path)))
        self.flush()

    def remove(self, session: str) -> None:
        """Logs a session out."""
        if self.properties[_session(session)]["Active"].unpack():
            self.activate(None)
        del self.properties[_session(session)]
        self.emit(MANAGER, "SessionRemoved", "so", session, _session(session).path)
        self.flush()

    def prepare_for_sleep(self, is_starting: bool) -> None:
        """True before a suspend, and false after the resume."""
        self.emit(MANAGER, "PrepareForSleep", "b", is_starting)
        self.flush()

    def _get_session(self, session: str) -> Reply:
        if _session(session) not in self.properties:
            return Reply(error=LOGIND + ".NoSuchSession")
        return Reply("o", (_session(session).path,))

    def _add(self, session: str, user: int) -> None:
        self.properties[_session(session)] = {
            "Id": GLib.Variant("s", session),
            "User": GLib.Variant("(uo)", (user, f"{MANAGER.path}/user/_{user}")),
            "Seat": GLib.Variant("(so)", ("seat0", SEAT.path)),
        }
        self.emit(MANAGER, "SessionNew", "so", session, _session(session).path)


def _session(session: str) -> Interface:
    return Interface(LOGIND, f"{MANAGER.path}/session/{session}", LOGIND + ".Session")
