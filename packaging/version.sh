#!/bin/sh
# Prints the version, from its one place.
set -eu
sed -n 's/.* uprightVersion: String = "\(.*\)"$/\1/p' "$(dirname "$0")/../Sources/UprightProtocol/Version.swift" |
    grep .
