"""What a guest needs to plug every chip of the census."""

import shutil
import subprocess
from pathlib import Path

from Lab.Census.firmware import acpi_table
from Support.programs import PROJECT


def prepare_census(share: Path) -> list[str | Path]:
    """Puts lab_i2c.ko and the ACPI table into the guest's first folder, and returns options for lab.sh."""
    build = Path(__file__).with_name("build-module.sh")
    shutil.copy(subprocess.check_output(["env", "-u", "LD_PRELOAD", build], text=True).strip(), share)
    table = share / "census.aml"
    table.write_bytes(acpi_table())
    return ["-S", "-s", PROJECT, "-q", "-acpitable", "-q", f"file={table}"]
