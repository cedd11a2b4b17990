# shellcheck shell=bash
complete -W '--all --accel --light --proximity --compass --session --help --version' monitor-sensor
