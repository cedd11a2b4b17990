#!/bin/sh
# Writes what each distribution's tools start from into FOLDER, which it replaces.
#
#   dist.sh FOLDER
#
#   upright-VERSION.tar.gz   the source, for upright.spec and PKGBUILD, which lie beside it
#   upright-VERSION/         the same with debian/ in place, for dpkg-buildpackage
set -eu

[ $# = 1 ] || { echo "usage: $0 FOLDER" >&2; exit 2; }
folder=$(realpath -m "$1")
cd "$(dirname "$0")/.."
umask 022
version=$(packaging/version.sh)
tree=$folder/upright-$version
mark=$folder/.written-by-dist
# The date of the last commit makes the results reproducible.
date=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}

if [ -n "$(ls -A "$folder" 2>/dev/null)" ] && [ ! -e "$mark" ]; then
    echo "$folder holds other files. Name an empty folder." >&2
    exit 1
fi
rm -rf "$folder"
mkdir -p "$folder"
: >"$mark"
tar -c --exclude=__pycache__ --sort=name --mtime="@$date" --owner=0 --group=0 --numeric-owner --mode=go-w \
    --transform="s,^,upright-$version/,S" -I 'gzip -n' -f "$tree.tar.gz" \
    CHANGELOG.md Examples LICENSE Makefile Package.swift README.md Sources Tests dbus docs packaging
tar -x -f "$tree.tar.gz" -C "$folder"

maintainer=$(sed -n 's/^Maintainer: //p' packaging/debian/control)
checksum=$(sha256sum <"$tree.tar.gz" | cut -d' ' -f1)
for file in packaging/rpm/* packaging/arch/*; do
    sed -e "s/@VERSION@/$version/" -e "s/@SHA256@/$checksum/" -e "s/@MAINTAINER@/$maintainer/" \
        -e "s/@DATE@/$(LC_ALL=C date -u -d "@$date" '+%a %b %d %Y')/" "$file" >"$folder/${file##*/}"
done

cp -R packaging/debian "$tree/"
cat >"$tree/debian/changelog" <<TEXT
upright ($version) unstable; urgency=medium

  * Upright $version. See CHANGELOG.md.

 -- $maintainer  $(date -u -R -d "@$date")
TEXT
