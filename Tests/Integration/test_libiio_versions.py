"""The daemon needs no header of libiio, and polls where only version 1 is installed."""

import pytest

from Support.installation import output_of
from Support.programs import PROJECT

COMPARISON = """
#include <iio.h>
#define iio_data_format our_format
#include "shim.h"
#undef iio_data_format
struct our_format ours;
struct iio_data_format theirs;
#define SAME_PLACE(field) _Static_assert(sizeof ours.field == sizeof theirs.field && \\
    offsetof(struct our_format, field) == offsetof(struct iio_data_format, field), #field);
SAME_PLACE(length) SAME_PLACE(bits) SAME_PLACE(shift) SAME_PLACE(is_signed) SAME_PLACE(repeat)
#define REDECLARE(result, name, ...) result iio_##name(__VA_ARGS__);
LIBIIO_FUNCTIONS(REDECLARE)
"""


def test_the_declarations_are_those_of_version_0(tmp_path):
    (tmp_path / "compare.c").write_text(COMPARISON)
    without_clang = "-D_Nonnull=", "-D_Nullable=", "-w"
    output_of(
        "gcc", "-fsyntax-only", *without_clang, "-I", PROJECT / "Sources/UprightCIIO", tmp_path / "compare.c"
    )


@pytest.mark.parametrize("has_compatibility_layer", [False, True])
def test_with_version_1_it_polls_and_says_why(machine, tmp_path, has_compatibility_layer):
    """The libraries are empty stand-ins, since the daemon must go by their names and call neither."""
    library = "gcc", "-shared", "-xc", "/dev/null", "-Wl,--no-as-needed", f"-L{tmp_path}", "-o"
    output_of(*library, tmp_path / "libiio.so.1")
    if has_compatibility_layer:
        output_of(*library, tmp_path / "libiio.so.0", "-l:libiio.so.1")
    else:
        # It hides the real one.
        (tmp_path / "libiio.so.0").touch()
    accelerometer = machine.add_accelerometer(buffered=True)
    machine.start_daemon(env={"LD_LIBRARY_PATH": str(tmp_path)})
    machine.claimant().turn(accelerometer, "left-up")
    assert not accelerometer.buffer_is_on()
    listing = " ".join(machine.uprightctl("sensors").stdout.split())
    assert "polling" in listing and "libiio: version 1 has no descriptor" in listing
