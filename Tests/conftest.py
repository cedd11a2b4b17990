"""Fixtures for every black-box test."""

import os
import signal
import sys

import pytest

pytest.register_assert_rewrite("Support")

from Support.programs import UMOCKDEV_PRELOAD  # noqa: E402


def pytest_configure(config):
    """Starts pytest again under umockdev's preload, without which a test bed sends no uevents."""
    if UMOCKDEV_PRELOAD not in os.environ.get("LD_PRELOAD", ""):
        config.pluginmanager.getplugin("capturemanager").stop_global_capturing()
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "LD_PRELOAD": UMOCKDEV_PRELOAD})


def pytest_sessionstart():
    """nohup and a shell's & ignore these signals. Programs would inherit that, but not a handler."""
    for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture
def machine():
    """A fresh machine. The test also fails if a daemon crashed, or does not stop cleanly."""
    from Support.machine import Machine

    with Machine() as machine:
        yield machine
        machine.stop_daemons()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """Shows what each program wrote beside a failure."""
    report = (yield).get_result()
    machine = (getattr(item, "funcargs", None) or {}).get("machine")
    if report.failed and machine:
        for process in machine.processes:
            if output := process.output():
                report.sections.append((f"Output of {process.label}", output[-4000:]))
