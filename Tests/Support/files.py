"""Comparing folders."""

from pathlib import Path


def contents_of(folder: Path) -> dict[str, bytes | None]:
    """Everything under a folder, by its relative path. A folder has no contents."""
    return {
        str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }
