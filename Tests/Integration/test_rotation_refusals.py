"""Calls that org.upright.Rotation1 refuses, and that change nothing."""

import pytest

from Support.names import ERROR, ROTATION, ROTATION_ACTION
from Support.rotation import ALL, LANDSCAPE, SUPPORTED, TALL, restrict, restrictions, unrestrict
from Support.waiting import wait_for

PER_CLIENT = 32
IN_ALL = 1024


@pytest.fixture
def app(machine):
    machine.start_daemon(config=TALL)
    return machine.client()


def refusal(client, kind, *call):
    """Returns the error's message."""
    before = client.get_all(ROTATION), restrictions(client)
    error = client.error_of(ROTATION, *call)
    assert error.name == ERROR + kind
    assert (client.get_all(ROTATION), restrictions(client)) == before
    assert error.message.isprintable()
    return error.message


@pytest.mark.parametrize(
    ("orientations", "named"),
    [
        ([], "orientation"),
        ([""], '""'),
        (["portrait", "sideways"], "sideways"),
        (["face-up"], "face-up"),
        (["unknown"], "unknown"),
        (["\x1b[2J"], "[2J"),
    ],
)
def test_an_empty_or_unknown_orientation(app, orientations, named):
    cookie = restrict(app, *LANDSCAPE)
    assert named in refusal(app, "InvalidArgs", "Restrict", "ass", orientations, "why")
    assert named in refusal(app, "InvalidArgs", "UpdateRestriction", "uas", cookie, orientations)


def test_a_list_of_orientations_is_limited(app):
    restrict(app, *ALL * 16)
    assert "64" in refusal(app, "InvalidArgs", "Restrict", "ass", ["portrait"] * 65, "why")


def test_a_cookie_that_is_not_the_callers(machine, app):
    spent = restrict(app, "portrait")
    unrestrict(app, spent)
    foreign = restrict(machine.client(), *LANDSCAPE)
    for cookie in (spent, foreign, 0, 2**32 - 1):
        assert str(cookie) in refusal(app, "InvalidArgs", "Unrestrict", "u", cookie)
        refusal(app, "InvalidArgs", "UpdateRestriction", "uas", cookie, ["portrait"])


def test_a_reason_is_limited_in_bytes(app):
    restrict(app, "portrait", reason="é" * 128)
    assert restrictions(app)[0][3] == "é" * 128
    assert "256" in refusal(app, "InvalidArgs", "Restrict", "ass", ["portrait"], "é" * 128 + "x")


def test_control_characters_in_a_reason_reach_no_log_or_list(machine):
    machine.start_daemon("--verbose")
    app = machine.client()
    # In conflict, so that the daemon has cause to write about them.
    for orientation in LANDSCAPE:
        restrict(app, orientation, reason="a\x1b[2J\nforged\x9b\u202e")
    assert {row[3] for row in restrictions(app)} == {r"a\u{1b}[2J\u{a}forged\u{9b}\u{202e}"}
    machine.daemon.await_output("warning")
    lines = machine.daemon.output().split("\n")
    assert all(line.isprintable() and not line.startswith("forged") for line in lines)


def test_too_many_restrictions_of_one_client(machine, app):
    cookies = [restrict(app, *ALL) for _ in range(PER_CLIENT)]
    assert len(set(cookies)) == PER_CLIENT
    assert str(PER_CLIENT) in refusal(app, "LimitsExceeded", "Restrict", "ass", ["portrait"], "")
    restrict(machine.client(), *ALL)
    unrestrict(app, cookies[0])
    restrict(app, *ALL)


def test_calls_that_wait_for_polkit_together_cannot_pass_the_limit(machine, app):
    for _ in range(PER_CLIENT - 1):
        restrict(app, *ALL)
    with machine.polkit.stalled():
        calls = [app.send(ROTATION, "Restrict", "ass", ALL, "") for _ in range(3)]
        app.catch_up()
    wait_for(lambda: all(app.is_answered(call) for call in calls), "the answers")
    assert len(restrictions(app)) == PER_CLIENT


def test_too_many_restrictions_in_all(machine):
    machine.start_daemon(config="[Authorization]\nRequirePolkit = no\n")
    for _ in range(IN_ALL // PER_CLIENT):
        client = machine.client()
        for _ in range(PER_CLIENT):
            restrict(client, *ALL)
    assert str(IN_ALL) in refusal(machine.client(), "LimitsExceeded", "Restrict", "ass", ["portrait"], "")


def test_polkit_guards_all_but_giving_up_and_looking(machine, app):
    cookie = restrict(app, *LANDSCAPE)
    machine.polkit.deny(app, ROTATION_ACTION)
    refusal(app, "AccessDenied", "Restrict", "ass", ["landscape-left"], "")
    refusal(app, "AccessDenied", "UpdateRestriction", "uas", cookie, ["portrait"])
    refusal(app, "AccessDenied", "Lock")
    machine.client().call(ROTATION, "Lock")
    refusal(app, "AccessDenied", "Unlock")
    unrestrict(app, cookie)
    assert app.get(SUPPORTED, ROTATION) == ALL


def test_without_polkit_nothing_is_allowed(machine, app):
    machine.stop_polkit()
    refusal(app, "AccessDenied", "Restrict", "ass", ["portrait"], "")
    refusal(app, "AccessDenied", "Lock")


def test_a_client_that_leaves_while_polkit_thinks_restricts_nothing(machine, app):
    with machine.polkit.stalled(app):
        app.send(ROTATION, "Restrict", "ass", LANDSCAPE, "")
        machine.polkit.await_question(app)
        app.close()
        wait_for(lambda: not machine.observer.owner_of(app.name), "the app to leave")
    # Polkit answers in order, so the daemon has had the first answer by the end of this.
    cookie = restrict(machine.observer, *ALL)
    assert [row[0] for row in restrictions(machine.observer)] == [cookie]


def test_lock_and_unlock_keep_their_order_while_polkit_thinks(machine, app):
    with machine.polkit.stalled(app):
        calls = [app.send(ROTATION, "Lock"), app.send(ROTATION, "Unlock")]
        machine.polkit.await_question(app)
    for call in calls:
        app.result(call)
    assert app.get("Locked", ROTATION) is False
