"""Someone who does what `uprightctl calibrate` asks."""

from collections.abc import Callable, Sequence

from Support.names import POSES

Matrix = Sequence[Sequence[int]]

SIDEWAYS: Matrix = ((0, 1, 0), (-1, 0, 0), (0, 0, 1))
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


def follow_steps(await_text: Callable[[str], object], hold: Callable[[str], object]) -> None:
    """Starts with the device in any pose but the first."""
    await_text("Already like that?")
    for title, pose in STEPS.items():
        await_text(title)
        hold(pose)
