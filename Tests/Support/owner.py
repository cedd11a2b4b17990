"""Someone who does what `uprightctl calibrate` asks."""

from collections.abc import Callable, Sequence

from Support.names import POSES
from Support.process import Process
from Support.sensors import Accelerometer

Matrix = Sequence[Sequence[int]]

SIDEWAYS: Matrix = ((0, 1, 0), (-1, 0, 0), (0, 0, 1))
EDGES = ("normal", "left-up", "bottom-up", "right-up")
# What each step asks for, and the pose that this is.
STEPS = {
    "Step 1 of 4: top edge up": "normal",
    "Step 2 of 4: left edge up": "left-up",
    "Step 3 of 4: right edge up": "right-up",
    "Step 4 of 4: screen facing up": "face-up",
}


def chip_reading(matrix: Matrix, pose: str) -> list[float]:
    """What a chip reads that needs this matrix, which only swaps and negates axes."""
    return [sum(row[axis] * g for row, g in zip(matrix, POSES[pose], strict=True)) for axis in range(3)]


def spelled(matrix: Matrix) -> str:
    return "; ".join(", ".join(map(str, row)) for row in matrix)


def follow_steps(
    await_text: Callable[[str], object], hold: Callable[[str], object], picture: str = "normal"
) -> None:
    """Starts with the device in any pose but the first. `picture` is the edge at the picture's top."""
    await_text("Already like that?")
    for title, pose in STEPS.items():
        await_text(title)
        hold(EDGES[(EDGES.index(pose) + EDGES.index(picture)) % 4] if pose in EDGES else pose)


def check_calibration(tool: Process, sensor: Accelerometer, picture: str) -> None:
    """Follows the arrows with a chip that needs SIDEWAYS and lies face up, and expects that matrix."""
    follow_steps(tool.await_output, lambda pose: sensor.hold(chip_reading(SIDEWAYS, pose)), picture)
    assert tool.await_exit() == 0, tool.output()
    assert f" is {spelled(SIDEWAYS)}\n" in tool.output(), tool.output()
