#!/bin/sh
# Runs the unit and integration tests under one sanitizer, in a build folder of its own.
#
#   sanitize.sh thread|address [PYTEST_ARGUMENT]...
set -eu
cd "$(dirname "$0")/../.."

sanitizer=$1
shift
scratch=.build/sanitize-$sanitizer
export LSAN_OPTIONS="suppressions='$PWD/Tests/Scripts/leaks.supp':print_suppressions=0"

swift build --build-tests --sanitize="$sanitizer" --scratch-path "$scratch"
# All tests use Swift Testing, and the empty XCTest run leaks.
swift test --skip-build --disable-xctest --sanitize="$sanitizer" --scratch-path "$scratch"
UPRIGHT_SANITIZER=$sanitizer UPRIGHT_BIN=$scratch/debug /usr/bin/python3 -m pytest -n 4 Tests/Integration "$@"
