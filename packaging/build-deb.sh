#!/bin/sh
# Builds the Debian packages into FOLDER, around programs that are already built.
#
#   build-deb.sh BIN_DIR FOLDER
set -eu

[ $# = 2 ] || { echo "usage: $0 BIN_DIR FOLDER" >&2; exit 2; }
programs=$(realpath "$1")
folder=$(realpath -m "$2")
cd "$(dirname "$0")/.."
umask 022
version=$(packaging/version.sh)
profiles=pkg.upright.prebuilt
if dpkg-checkbuilddeps -P "$profiles,pkg.upright.ssc" packaging/debian/control 2>/dev/null; then
    profiles=$profiles,pkg.upright.ssc
fi

rm -rf "$folder/deb"
packaging/dist.sh "$folder/deb"
# The variables of a make that called this script are not meant for the package.
(cd "$folder/deb/upright-$version" && env -u MAKEFLAGS -u MAKELEVEL -u PREFIX -u DESTDIR UPRIGHT_BIN="$programs" \
    dpkg-buildpackage --build=binary --no-sign --build-profiles="$profiles")
# Older versions go, so that upright_*.deb names one file.
rm -f "$folder"/upright_*.deb "$folder"/upright-ssc_*.deb
for package in "$folder"/deb/*.deb; do
    case $package in *-dbgsym_*) continue ;; esac
    cp "$package" "$folder/"
    echo "Built $folder/${package##*/}"
done
