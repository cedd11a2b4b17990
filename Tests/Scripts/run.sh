#!/bin/bash
# Runs the daemon on a private bus and shows what it reports, until Ctrl-C.
#
#   run.sh BIN_DIR
set -euo pipefail

bin=$1
name=net.hadess.SensorProxy
object=/net/hadess/SensorProxy
folder=$(mktemp -d)
bus='' daemon='' monitor=''

stop() {
    [ -z "$1" ] || { kill "$1" 2>/dev/null && wait "$1"; } || true
}
trap 'stop "$monitor"; stop "$daemon"; stop "$bus"; rm -rf "$folder"' EXIT
trap 'exit 0' INT TERM HUP

# Waits until a command succeeds, for as long as the process with the given id lives.
await() {
    local process=$1
    shift
    until "$@" >/dev/null 2>&1; do
        kill -0 "$process" 2>/dev/null || return 1
        sleep 0.05
    done
}

has_accelerometer() {
    gdbus call --session --dest $name --object-path $object \
        --method org.freedesktop.DBus.Properties.Get $name HasAccelerometer
}

start_daemon() {
    "$bin/uprightd" --session "$@" &
    daemon=$!
    await "$daemon" has_accelerometer
}

export DBUS_SESSION_BUS_ADDRESS=unix:path=$folder/bus
# In a session of its own, so that Ctrl-C does not end the bus ahead of its clients.
setsid dbus-daemon --session --nofork --nosyslog --address="$DBUS_SESSION_BUS_ADDRESS" 2>"$folder/log" &
bus=$!
await "$bus" test -S "$folder/bus" || { cat "$folder/log" >&2; exit 1; }

start_daemon
if [[ $(has_accelerometer) = *true* ]]; then
    echo "Using this machine's accelerometer. Turn the machine to see the orientation change."
else
    stop "$daemon"
    start_daemon --simulate
    echo "This machine has no accelerometer, so a simulated one is turning by itself."
fi

cat <<TEXT

The daemon is on a private bus. To look at it from another terminal:
  gdbus introspect --address $DBUS_SESSION_BUS_ADDRESS --dest $name --object-path $object
  busctl --address $DBUS_SESSION_BUS_ADDRESS monitor $name

Press Ctrl-C to stop.

TEXT
"$bin/uprightctl" monitor --session &
monitor=$!
wait -n "$monitor" "$daemon"
