#!/bin/bash
# Runs a command as root in a throwaway QEMU guest on a stock Debian kernel.
#
#   lab.sh [-k KERNEL_PACKAGE] [-s DIR]... [-o DIR] [-t SECONDS] [-q QEMU_ARG]... [-a WORD]... [-S] [-d] COMMAND [ARG]...
#
#   -k  Debian kernel package or metapackage (default linux-image-amd64)
#   -s  also show DIR in the guest, at the same path (host copy stays read-only)
#   -o  host directory that is the guest's writable /out; gets console.log too
#   -t  give up after this long (default 300)
#   -q  one more argument for QEMU, e.g. -q -smbios -q type=1,product=NAME
#   -a  one more word for the kernel's command line
#   -S  boot systemd as PID 1 instead of starting only udevd and dbus-daemon
#   -d  hand the directories over as disk images instead of 9p, which does not
#       survive a suspend. Needs mksquashfs; do not touch /out after suspending.
#
# The guest sees the host's /usr, the current directory and Tests, each under a
# tmpfs overlay. It has its own /etc and no network. The exit status is the
# command's, or 125 if the guest never reported one.
set -euo pipefail
PATH=$PATH:/usr/sbin

here=$(dirname "$(realpath "$0")")
tests=$(dirname "$here")
cache=${LAB_CACHE:-$(dirname "$tests")/.build/lab}
package=linux-image-amd64 out='' limit=300 mode=plain disks='' qemu_extra=() kernel_extra=()
shares=(/usr "$tests" "$PWD")
# The bulk of a developer's /usr, which no test needs. Leaving it out of the disk image saves minutes.
bulk=(include local src 'share/doc/*' share/{fonts,help,icons,java,locale,'go*'} lib/{debug,firmware,gcc,'go*',jvm,'llvm*',node_modules,'*-sdk'}
    libexec/{docker,gcc} 'bin/'{docker,containerd,node,qemu,pandoc}'*' 'lib/*-linux-gnu/'{dri,'*.a','libLLVM*','libclang*','libQt*'})

while getopts k:s:o:t:q:a:Sd option; do
    case $option in
    k) package=$OPTARG ;;
    s) shares+=("$(realpath "$OPTARG")") ;;
    o) out=$(realpath -m "$OPTARG") ;;
    t) limit=$OPTARG ;;
    q) qemu_extra+=("$OPTARG") ;;
    a) kernel_extra+=("$OPTARG") ;;
    S) mode=systemd ;;
    d) disks=yes ;;
    *) exit 2 ;;
    esac
done
shift $((OPTIND - 1))
[ $# -gt 0 ] || { sed -n '2,18s/^# \?//p' "$0" >&2; exit 2; }

run=$(mktemp -d)
trap 'rm -rf "$run"' EXIT
out=${out:-$run/out}
mkdir -p "$out" "$cache"

# Labs may run side by side, and only one makes each file of the cache.
lock() { exec 9>"$1.lock" && flock 9; }
unlock() { exec 9>&-; }

# --- Kernel: unpacked into the cache once, never installed.
kernel=$cache/$package
lock "$kernel"
if [ ! -e "$kernel/ready" ]; then
    image=$(apt-cache depends "$package" | awk '/Depends: linux-image/ && !found++ { print $2 }')
    echo "Downloading ${image:-$package} into $kernel. It will not be installed." >&2
    mkdir -p "$kernel"
    # After Debian 13, the kernel and its modules are in packages of their own.
    mapfile -t parts < <(apt-cache depends "${image:-$package}" | awk '/Depends: linux-(base-|binary|modules)/ { print $2 }')
    (cd "$run" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "${image:-$package}" "${parts[@]}")
    for part in "$run"/linux-*.deb; do dpkg-deb --extract "$part" "$kernel"; done
    [ -d "$kernel/lib" ] || ln -s usr/lib "$kernel/lib"
    depmod -b "$kernel" "$(ls "$kernel/lib/modules")"
    touch "$kernel/ready"
fi
unlock
release=$(ls "$kernel/lib/modules")
vmlinuz=$(find "$kernel" -type f -name 'vmlinuz*' -print -quit)

# --- Initramfs: busybox, the modules that reach the shares, and the guest's /etc.
ird=$run/initramfs
mkdir -p "$ird"/{bin,modules,root/etc/{pam.d,systemd/system},root/lab}
cp "$(command -v busybox)" "$ird/bin/"
modprobe -d "$kernel" -S "$release" -a --show-depends virtio_pci 9pnet_virtio 9p overlay ${disks:+virtio_blk squashfs} |
    awk '$1 == "insmod" && !seen[$2]++ { printf "%02d %s\n", n++, $2 }' |
    while read -r order file; do xz -dcf "$file" >"$ird/modules/$order.ko"; done

for name in passwd group ld.so.cache alternatives os-release; do
    cp -a "/etc/$name" "$ird/root/etc/"
done
echo 1ab01ab01ab01ab01ab01ab01ab01ab0 >"$ird/root/etc/machine-id"
# The guest has no passwords. PAMName=lab gives a unit a logind session.
printf '%s\n' 'auth required pam_permit.so' 'account required pam_permit.so' 'session required pam_systemd.so' \
    >"$ird/root/etc/pam.d/lab"

qemu_shares=()
export_9p() { # TAG DIR [OPTIONS]
    qemu_shares+=(-virtfs "local,mount_tag=$1,path=${2//,/,,},security_model=none,multidevs=remap${3-}")
}
export_dir() { # TAG DIR
    [ "$disks" ] || { export_9p "$1" "$2" ,readonly=on; return; }
    local disk=$run/$1.img excluded=(.build .git)
    case $2 in
    /usr) disk=$cache/usr.img excluded=("${bulk[@]}") ;;
    "$kernel"/*) disk=$kernel/modules.img ;;
    esac
    lock "$disk"
    if [ ! "$disk" -nt /var/lib/dpkg/status ]; then
        mksquashfs "$2" "$disk.$$" -noappend -quiet -no-progress -comp lz4 -no-duplicates \
            -wildcards -e "${excluded[@]}" >&2
        mv "$disk.$$" "$disk"
    fi
    unlock
    qemu_shares+=(-drive "id=$1,file=${disk//,/,,},format=raw,if=none,readonly=on" -device "virtio-blk-pci,drive=$1,serial=$1")
}
export_9p out "$out"
export_dir modules "$kernel/lib/modules"
index=0
while read -r dir; do
    export_dir "share$index" "$dir"
    echo "share$((index++)) $dir" >>"$ird/shares"
done < <(printf '%s\n' "${shares[@]}" | sort -u)

cp "$here/Boot/init" "$ird/"
cp "$here/Boot/plain" "$here/Boot/systemd" "$ird/root/lab/"
cp "$here/Boot/lab.service" "$ird/root/etc/systemd/system/"

{
    echo '#!/bin/bash'
    printf 'export PYTHONPATH=%q\n' "$tests"
    echo 'export HOME=/root PATH=/usr/sbin:/usr/bin:/usr/local/bin LANG=C.UTF-8 SYSTEMD_PAGER= PYTHONUNBUFFERED=1'
    echo 'exec 3>/dev/ttyS1; stty -opost <&3'
    printf '(cd %q && %s) </dev/null >&3 2>&3 3>&-\n' "$PWD" "${*@Q}"
    echo 'printf %d $? >/dev/ttyS2'
    echo 'stty -opost <&3  # waits for the serial port to drain'
    echo 'busybox reboot -n -f  # ends QEMU; poweroff stops working after a suspend'
} >"$ird/root/lab/command"

# Boot-time housekeeping that only costs seconds here.
for unit in ldconfig systemd-{hwdb-update,journal-catalog-update,sysusers,firstboot,udev-trigger,binfmt,modules-load} modprobe@drm user@; do
    ln -s /dev/null "$ird/root/etc/systemd/system/$unit.service"
done
# From Debian 13 on, this would hide the shares under /tmp.
ln -s /dev/null "$ird/root/etc/systemd/system/tmp.mount"

chmod +x "$ird/root/lab/command"
(cd "$ird" && find . | cpio --quiet -o -H newc -R 0:0) >"$run/initrd"

# --- Boot. The serial ports carry the kernel console, the command's output and its status.
timeout --foreground "$limit" qemu-system-x86_64 \
    -accel tcg -machine q35 -m 1024 \
    -nodefaults -nic none -display none -no-reboot \
    -kernel "$vmlinuz" -initrd "$run/initrd" \
    -append "console=ttyS0 loglevel=5 panic=-1 mitigations=off cryptomgr.notests lab_mode=$mode ${kernel_extra[*]}" \
    -serial "file:$out/console.log" -serial stdio -serial "file:$run/status" \
    "${qemu_shares[@]}" "${qemu_extra[@]}" </dev/null || true

if [ ! -s "$run/status" ]; then
    echo "lab.sh: the guest did not finish; its console ends with:" >&2
    tail -n 30 "$out/console.log" >&2
    exit 125
fi
exit "$(cat "$run/status")"
