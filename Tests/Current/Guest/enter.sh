#!/bin/bash
# In the lab: runs a command in a root that has the guest's devices, the project and the programs.
#
#   enter.sh ROOT COMMAND [ARG]...
set -euo pipefail
[ -d /lab ] || { echo "enter.sh: this runs only in the lab's guest." >&2; exit 2; }
root=$1
shift
modprobe virtio_gpu
udevadm trigger --settle --subsystem-match=drm
mount -t tmpfs tmp "$root/tmp"
for dir in /dev /lab /proc /sys /run /usr/lib/modules "$PYTHONPATH" "$PYTHONPATH/../docs" "$UPRIGHT_BIN"; do
    mkdir -p "$root$dir"
    mount --rbind "$dir" "$root$dir"
done
exec chroot "$root" "$@"
