#!/bin/sh
# Builds the Debian package into FOLDER, around programs that are already built.
#
#   build-deb.sh BIN_DIR FOLDER
#
# It leaves FOLDER/deb/upright-VERSION, a source tree in which dpkg-buildpackage alone builds everything.
set -eu

[ $# = 2 ] || { echo "usage: $0 BIN_DIR FOLDER" >&2; exit 2; }
programs=$(realpath "$1")
folder=$(realpath -m "$2")
cd "$(dirname "$0")/.."
umask 022
version=$(packaging/version.sh)
tree=$folder/deb/upright-$version

rm -rf "$folder/deb"
mkdir -p "$tree"
tar -c --exclude=__pycache__ Package.swift Sources Tests dbus packaging docs README.md Makefile LICENSE | tar -x -C "$tree"
cp -R packaging/debian "$tree/"

# The date of the last commit makes the package reproducible.
date=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
cat >"$tree/debian/changelog" <<TEXT
upright ($version) unstable; urgency=medium

  * Upright $version.

 -- $(sed -n 's/^Maintainer: //p' packaging/debian/control)  $(date -u -R -d "@$date")
TEXT

# The variables of a make that called this script are not meant for the package.
(cd "$tree" && env -u MAKEFLAGS -u MAKELEVEL -u PREFIX -u DESTDIR UPRIGHT_BIN="$programs" \
    dpkg-buildpackage --build=binary --no-sign --build-profiles=pkg.upright.prebuilt)
package=upright_${version}_$(dpkg --print-architecture).deb
cp "$folder/deb/$package" "$folder/"
echo "Built $folder/$package"
