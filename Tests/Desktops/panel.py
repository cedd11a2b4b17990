"""Judging rotation by the pixels of a panel of 800 by 600, which is a window at the corner of an X server."""

from PIL import ImageGrab

from Support.waiting import wait_until_equal

# Where the top of the picture must lie.
EDGES = {"normal": "top", "left-up": "left", "bottom-up": "bottom", "right-up": "right"}
SPOTS = {"top": (400, 9), "bottom": (400, 590), "left": (9, 300), "right": (790, 300)}


def await_picture(display: str, orientation: str) -> None:
    """The picture must have a red bar along its top."""

    def red_edges() -> list[str]:
        image = ImageGrab.grab(xdisplay=display).convert("RGB")
        return [edge for edge, spot in SPOTS.items() if image.getpixel(spot) == (255, 0, 0)]

    wait_until_equal(red_edges, [EDGES[orientation]], "where the red bar is")
