#!/bin/sh
# Installs the Debian packages that one purpose needs and this machine lacks.
#
#   install-packages.sh PURPOSE
set -eu

build='binutils g++ git libc6-dev libdbus-1-dev libdrm-dev libiio0 libudev-dev pkgconf
    libwayland-dev libxcb-randr0-dev libxcb-xinput-dev'
# dbus-daemon and not dbus, which would start a system bus.
bus='dbus-bin dbus-daemon libglib2.0-bin'
stock='libgudev-1.0-0 libpolkit-gobject-1-0'
rig="$bus $stock gir1.2-umockdev-1.0 python3-gi python3-pytest python3-pytest-timeout python3-pytest-xdist
    umockdev"

case ${1-} in
build) packages=$build ;;
stock) packages=$stock ;;
run) packages="$build $bus" ;;
maze) packages="$build libgtk-4-dev" ;;
# systemd is for busctl. jq and GLib's headers are for the manual's recipes.
test) packages="$build $rig jq libglib2.0-dev libiio-dev systemd tmux udev xdg-dbus-proxy" ;;
desktops)
    packages="$build $rig bubblewrap geoclue-2-demo geoclue-2.0 gnome-settings-daemon grim kded5 kscreen
        libgl1-mesa-dri mutter python3-dbusmock python3-pil python3-pyqt5.qtsensors python3-pyqt6.qtsensors
        libgtk-4-dev wtype x11-utils xdg-dbus-proxy
        sway swaybg wlr-randr x11-apps x11-xserver-utils xinput xserver-xephyr xvfb"
    ;;
# The guest runs on this machine's /usr, so its bus, udev and polkit are among these.
lab)
    packages="$build $rig busybox-static cpio dbus i2c-tools kmod libpam-systemd polkitd qemu-system-x86
        libinput-tools squashfs-tools strace sway systemd udev xz-utils"
    ;;
current) packages="$build bubblewrap debootstrap" ;;
deb) packages="$build build-essential debhelper lintian systemd" ;;
rpm) packages='createrepo-c dnf rpm secilc' ;;
distributions) packages="$rig bubblewrap debootstrap git" ;;
manuals) packages='bash-completion fish mandoc zsh' ;;
lint) packages="$build mypy python3-pytest python3-venv shellcheck" ;;
bench) packages="$build $rig python3-numpy" ;;
*)
    echo "usage: $0 build|stock|run|maze|test|desktops|lab|current|deb|rpm|distributions|manuals|lint|bench" >&2
    exit 2
    ;;
esac

if ! command -v apt-get >/dev/null; then
    # shellcheck disable=SC2086
    echo "There is no apt here, so nothing is installed. If what follows fails, install the likes of Debian's" \
        $packages >&2
    exit 0
fi

missing=
for package in $packages; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing Debian packages:$missing"
sudo=
if [ "$(id -u)" != 0 ]; then
    sudo=sudo
    command -v sudo >/dev/null || { echo "That needs root, and there is no sudo. Install them as root." >&2; exit 1; }
fi
$sudo apt-get -qq update
# Without recommendations, because several of these recommend iio-sensor-proxy, whose service would start.
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
    install --no-install-recommends --no-remove $missing
