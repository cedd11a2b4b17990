"""Virtual hardware behind the kernel's own drivers, and the tests that use it. Only for lab.sh."""

from pathlib import Path

if not Path("/lab/command").exists():
    raise ImportError("these create kernel devices, so they run only inside Tests/Lab/lab.sh")
