#!/bin/sh
# Checks every shell script of the project, whatever its name.
set -eu
cd "$(dirname "$0")/../.."
git grep --untracked -I -n -E '^#!.*[/ ](ba)?sh$' | awk -F: '$2 == 1 { print $1 }' | xargs -d '\n' shellcheck
