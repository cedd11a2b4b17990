"""The manual's recipes, so that tests run what it says."""

import re

from Support.programs import PROJECT


def recipe(page: str, words: str) -> str:
    """The first block of code on a page of docs/ that holds these words."""
    blocks: list[str] = re.findall(r"```\w*\n(.*?)```", (PROJECT / "docs" / page).read_text(), re.DOTALL)
    return next(block for block in blocks if words in block)
