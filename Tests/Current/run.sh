#!/bin/bash
# Runs one part of the tests in a root of Debian sid, which is made on first use. Delete it to get newer packages.
#
#   run.sh desktops|broker|lab [PYTEST_FLAG]...
#
#   desktops  mutter, KWin, phosh, sway, labwc, wayfire and cage, and the manual's recipes
#   broker    the tests of the bus interfaces, on dbus-broker
#   lab       Hyprland and Xorg, on a virtual display in QEMU
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$(realpath -m "${CURRENT_ROOT:-.build/roots/current}")
UPRIGHT_BIN=$(realpath "${UPRIGHT_BIN:-.build/release}")
part=${1-}
shift || true

rig='dbus-bin dbus-daemon gir1.2-umockdev-1.0 libglib2.0-bin libiio0 python3-gi python3-pytest python3-pytest-timeout
    python3-pytest-xdist umockdev'
pytest=(python3 -B -m pytest -o cache_dir=/tmp/pytest)

in_root() { # PACKAGES PYTEST_FLAG...
    Tests/Scripts/debian-root.sh -i "$rig $1" -s . -s "$UPRIGHT_BIN" sid "$root" \
        env UPRIGHT_BIN="$UPRIGHT_BIN" "${pytest[@]}" "${@:2}"
}

versions() {
    Tests/Scripts/debian-root.sh sid "$root" dpkg-query --show "$@"
}

case $part in
desktops)
    mkdir -p .build/current
    cc -shared -fPIC -o .build/current/built-in.so Tests/Current/built-in.c
    cc -shared -fPIC -o .build/current/touch-screen.so Tests/Current/touch-screen.c
    in_root 'brightnessctl cage gnome-settings-daemon grim jq kwin-wayland labwc libgl1-mesa-dri libkscreen-bin mutter phoc phosh
        python3-dbusmock python3-pil qt6-wayland sway swaybg waybar wayfire wayland-utils weston wev wlr-randr wvkbd
        xdotool xvfb xwayland' \
        -n 3 --ignore Tests/Current/Guest Tests/Current Tests/Desktops/test_autorotate_sway.py "$@"
    versions mutter gnome-settings-daemon kwin-wayland phosh sway labwc wayfire cage weston waybar wvkbd brightnessctl
    ;;
broker)
    # A test runs its monitor-sensor, and cannot download it from inside the root.
    Tests/Scripts/unpack-stock.sh
    in_root 'dbus-broker libgudev-1.0-0 systemd' -n 6 -p Current.broker \
        Tests/Integration/test_{authorization,claims,interface,lifecycle,light,orientation,proximity_and_compass}.py \
        Tests/Integration/test_rotation_{controls,refusals,restrictions,sessions}.py "$@"
    versions dbus-broker
    ;;
lab)
    Tests/Scripts/debian-root.sh -i "$rig hyprland kmod libgl1-mesa-dri libxcb-randr0 libxcb-xinput0 udev wayland-utils
        wev x11-xserver-utils xdotool xinput xserver-xorg-core xserver-xorg-input-libinput" sid "$root"
    tests=$PWD/Tests
    cd "$UPRIGHT_BIN"
    "$tests/Lab/lab.sh" -t 2400 -s "$root" -s "$tests/../docs" \
        -q -m -q 3072 -q -device -q virtio-gpu-pci,max_outputs=2,xres=640,yres=480 \
        env UPRIGHT_BIN="$UPRIGHT_BIN" "$tests/Current/Guest/enter.sh" "$root" \
        "${pytest[@]}" -v --color=no --timeout=1200 "$tests/Current/Guest" "$@"
    cd "$tests/.."
    versions hyprland xserver-xorg-core
    ;;
*)
    sed -n '2,8s/^# \?//p' Tests/Current/run.sh >&2
    exit 2
    ;;
esac
