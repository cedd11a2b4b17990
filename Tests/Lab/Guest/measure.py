"""Prints what a still report-on-change hub costs, and how soon a dead buffer is noticed."""

import time

from Lab.Guest.hid import HidAccelerometer, HidHub
from Lab.Guest.system import install_policies, running_service

SETTLING, WATCHING = 10, 60
# Seconds of stillness before the buffer dies, so that it dies at several points of the watchdog's period.
PAUSES = (0.5, 4, 8, 16, 32)


def wakeups_a_second() -> float:
    with running_service() as service, HidHub(HidAccelerometer()):
        service.claim().listen(SETTLING)
        before = service.daemon.wakeups()
        service.client.listen(WATCHING)
        return (service.daemon.wakeups() - before).total() / WATCHING


def seconds_to_notice(pause: float) -> tuple[float, float]:
    """From a turn that the hub does not report: until it is signalled, and until the buffer is given up."""
    accelerometer = HidAccelerometer()
    with running_service() as service, HidHub(accelerometer):
        client = service.claim().turn(accelerometer, "right-up")
        client.listen(pause)
        accelerometer.reports = False
        start = time.monotonic()
        client.turn(accelerometer, "left-up")
        signalled = time.monotonic() - start
        accelerometer.await_buffer(on=False)
        return signalled, time.monotonic() - start


def main() -> None:
    install_policies()
    wakeups = wakeups_a_second()
    delays = {pause: seconds_to_notice(pause) for pause in PAUSES}
    print(f"Still hub: {wakeups:.2f} wake-ups a second, over {WATCHING} s")
    for pause, (signalled, given_up) in delays.items():
        print(f"Dead after {pause} s still: turn signalled in {signalled:.1f} s, polling by {given_up:.1f} s")


if __name__ == "__main__":
    main()
