#!/bin/sh
# Measures the daemon on a HID hub in the lab: wake-ups while still, and the time to notice a dead buffer.
#
#   measure.sh [BIN_DIR]    release binaries; by default .build/release
set -eu
lab=$(dirname "$(realpath "$0")")
cd -P "${1:-$lab/../../.build/release}"
exec "$lab/lab.sh" -t 900 -s "$lab/../../dbus" env UPRIGHT_BIN="$(pwd -P)" python3 -m Lab.Guest.measure
