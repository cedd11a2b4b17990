#!/bin/sh
# Unpacks Debian's iio-sensor-proxy into .build/stock, for its daemon and its monitor-sensor.
# Installing the package instead would start its service, or remove Upright.
set -eu

build=$(realpath -m "$(dirname "$0")/../../.build")
[ ! -d "$build/stock" ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. The tests that need iio-sensor-proxy use the installed one, or are skipped." >&2
    exit 0
fi
mkdir -p "$build"
exec 9>"$build/stock.lock"
flock 9
[ ! -d "$build/stock" ] || exit 0

echo "Downloading Debian's iio-sensor-proxy into .build/stock. It will not be installed." >&2
download=$(mktemp -d "$build/download.XXXXXX")
trap 'rm -rf "$download"' EXIT
cd "$download"
apt-get -qq -o APT::Sandbox::User="$(id -un)" download iio-sensor-proxy ||
    { echo "The download failed. Run 'sudo apt-get update' and try again." >&2; exit 1; }
dpkg-deb --extract iio-sensor-proxy_*.deb stock
mv stock "$build/stock"
