#!/bin/bash
# Builds lab_i2c.ko for the lab's kernel, and prints its path. Debian's headers are unpacked, never installed.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
package=linux-image-amd64
cache=$(realpath -m "${LAB_CACHE:-$here/../../../.build/lab}")

# The module must fit the kernel that lab.sh keeps, which may be older than Debian's newest.
[ -e "$cache/$package/ready" ] || "$here/../lab.sh" true >&2
release=$(ls "$cache/$package/lib/modules")
headers=linux-headers-$release
mkdir -p "$cache/$headers/module"
cd "$cache/$headers"
exec 9>lock
flock 9

if [ ! -e ready ]; then
    echo "Downloading $headers into $PWD. It will not be installed." >&2
    mapfile -t parts < <(apt-cache depends "$headers" | awk '/Depends: linux-(headers|kbuild)/ { print $2 }')
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$headers" "${parts[@]}" >&2 ||
        { echo "If Debian no longer has that kernel, delete $cache/$package and try again." >&2; exit 1; }
    for part in linux-*.deb; do dpkg-deb --extract "$part" . && rm "$part"; done
    sed -i "s| /usr/src/| $PWD/usr/src/|" "usr/src/$headers/Makefile"
    echo 'obj-m := lab_i2c.o' >module/Kbuild
    touch ready
fi
cmp -s "$here/lab_i2c.c" module/lab_i2c.c || cp "$here/lab_i2c.c" module/
env -u MAKEFLAGS make --silent -C "usr/src/$headers" M="$PWD/module" CONFIG_DEBUG_INFO_BTF_MODULES= modules >&2
echo "$PWD/module/lab_i2c.ko"
