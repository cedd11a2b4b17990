"""A mocked polkit."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from Support.connection import Connection
from Support.service import Reply, Service, after
from Support.waiting import wait_for

POLKIT = "org.freedesktop.PolicyKit1"


class Question(NamedTuple):
    """One CheckAuthorization call. `client` is a bus name."""

    client: str | None
    action: str
    may_interact: bool


class Polkit(Service):
    """Allows every action to any subject given by bus name, until told otherwise.

    Where a method takes a client and an action, leaving one out means all of them.
    """

    def __init__(self, socket_path: Path) -> None:
        super().__init__(socket_path, POLKIT)
        self.questions: list[Question] = []
        self._verdicts: list[tuple[_Scope, bool]] = []
        self._delays: list[tuple[_Scope, float]] = []
        self._stalls: list[_Scope] = []
        self.methods["CheckAuthorization"] = self._check_authorization
        self.start()

    def allow(self, client: Connection | None = None, action: str | None = None) -> None:
        """The latest `allow` or `deny` that fits a question decides it."""
        self._verdicts.insert(0, (_Scope(client, action), True))

    def deny(self, client: Connection | None = None, action: str | None = None) -> None:
        self._verdicts.insert(0, (_Scope(client, action), False))

    def delay(self, seconds: float, client: Connection | None = None, action: str | None = None) -> None:
        self._delays.insert(0, (_Scope(client, action), seconds))

    @contextlib.contextmanager
    def stalled(self, client: Connection | None = None, action: str | None = None) -> Iterator[None]:
        """Holds the answers back until the block ends."""
        scope = _Scope(client, action)
        self._stalls = [*self._stalls, scope]
        try:
            yield
        finally:
            self._stalls = [other for other in self._stalls if other is not scope]

    def await_question(self, client: Connection | None = None, action: str | None = None) -> Question:
        scope = _Scope(client, action)
        return wait_for(lambda: [q for q in self.questions if scope.covers(q)], "a question to polkit")[0]

    def _check_authorization(
        self, subject: tuple[str, dict[str, Any]], action: str, _details: object, flags: int, _cancel: str
    ) -> Reply:
        kind, details = subject
        question = Question(details.get("name") if kind == "system-bus-name" else None, action, bool(flags))
        verdict = next((verdict for scope, verdict in self._verdicts if scope.covers(question)), True)
        is_late = after(next((delay for scope, delay in self._delays if scope.covers(question)), 0))
        self.questions.append(question)
        return Reply(
            "(bba{ss})",
            ((verdict and question.client is not None, False, {}),),
            lambda: is_late() and not any(scope.covers(question) for scope in self._stalls),
        )


class _Scope(NamedTuple):
    client: Connection | None
    action: str | None

    def covers(self, question: Question) -> bool:
        fits_client = self.client is None or self.client.name == question.client
        return fits_client and self.action in (None, question.action)
