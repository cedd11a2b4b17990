#!/bin/bash
# Runs a command in a Debian root, which is made on first use. Needs root, debootstrap and bubblewrap.
#
#   debian-root.sh [-i PACKAGES]... [-s DIR]... [-w DIR]... [-n] SUITE ROOT [COMMAND [ARG]...]
#
#   -i  first install those of PACKAGES, separated by spaces, that the root lacks
#   -s  show DIR inside, read-only, at the same path
#   -w  the same, but writable
#   -n  leave the command on this machine's network, for apt
#
# The command has its own mounts, processes, /dev, /run and /tmp, and an empty /sys. It starts in the current
# directory if that is shown. What it starts ends with it, and no mount shows outside, so ROOT can be deleted
# like any folder. Base systems and downloads are kept in $ROOT_CACHE, by default .build/roots/cache.
set -euo pipefail
PATH=$PATH:/usr/sbin

packages=() shares=() network=(--unshare-net)
online=(--ro-bind-try /etc/resolv.conf /etc/resolv.conf --ro-bind-try /etc/hosts /etc/hosts)
for name in http_proxy https_proxy no_proxy; do
    [ -z "${!name-}" ] || online+=(--setenv "$name" "${!name}")
done
# Without --dir, only root could enter the parents of a share.
share() { shares+=(--dir "$2" "$1" "$2" "$2"); }
while getopts i:s:w:n option; do
    case $option in
    i) read -ra more <<<"${OPTARG//$'\n'/ }" && packages+=("${more[@]}") ;;
    s) share --ro-bind "$(realpath "$OPTARG")" ;;
    w) share --bind "$(realpath "$OPTARG")" ;;
    n) network=("${online[@]}") ;;
    *) exit 2 ;;
    esac
done
shift $((OPTIND - 1))
[ $# -ge 2 ] || { sed -n '2,13s/^# \?//p' "$0" >&2; exit 2; }
suite=$1 root=$(realpath -m "$2")
shift 2
cache=$(realpath -m "${ROOT_CACHE:-$(dirname "$0")/../../.build/roots/cache}")

fail() { echo "debian-root.sh: $*" >&2 && exit 1; }
[ "$(id -u)" = 0 ] || fail "making and entering a root needs root. Run this with sudo."

enter() {
    bwrap --bind "$root" / --dev /dev --proc /proc --tmpfs /run --perms 1777 --tmpfs /tmp --chmod 1777 /dev/shm \
        --unshare-pid --unshare-ipc --unshare-uts --die-with-parent --clearenv --setenv HOME /root \
        --setenv PATH /usr/sbin:/usr/bin --setenv LANG C.UTF-8 --setenv DEBIAN_FRONTEND noninteractive "$@"
}

# The caller holds the lock on the downloads while it adds to them.
apt_get() {
    enter "${online[@]}" --bind "$cache/archives" /var/cache/apt/archives \
        apt-get -qq -o Debug::NoLocking=1 "$@" >&2
}

make_base() { # DIR
    local release mirror
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
        awk -v release="$release" '$2 == release && $3 == "main" && !found++ { print $1 }')
    [ "$mirror" ] || fail "apt's sources name no Debian mirror."
    echo "Making a Debian $suite base system in $cache." >&2
    rm -rf "$1"
    unshare --mount --propagation private debootstrap --variant=minbase "$suite" "$1" "$mirror" >"$1.log" 2>&1 ||
        fail "debootstrap failed: $(tail -n 5 "$1.log")"
    rm -f "$1"/var/cache/apt/archives/*.deb
    # Packages start no service, and unpack no translations.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$1/usr/sbin/policy-rc.d"
    printf '%s\n' force-unsafe-io path-exclude=/usr/share/{help,locale,wallpapers}/'*' >"$1/etc/dpkg/dpkg.cfg.d/lean"
    {
        # The mirror is this machine's, so its proxy and its rules on the age of an index apply.
        apt-config dump Acquire::Check-Valid-Until Acquire::Check-Date Acquire::http::Proxy
        echo 'Acquire::Retries "3"; Acquire::Languages "none"; APT::Install-Recommends "0"; Dpkg::Use-Pty "0";'
    } >"$1/etc/apt/apt.conf.d/local"
    touch "$1/.ready"
}

mkdir -p "$cache/archives/partial" "$(dirname "$root")"
exec 8>"$root.lock" && flock 8
if [ ! -e "$root/.ready" ]; then
    [ -z "$(ls -A "$root" 2>/dev/null)" ] || fail "$root is neither empty nor a finished root."
    exec 9>"$cache/$suite.lock" && flock 9
    [ -e "$cache/$suite/.ready" ] || make_base "$cache/$suite"
    exec 9>&-
    rm -rf "$root.new" && cp -a "$cache/$suite" "$root.new" && mv -T "$root.new" "$root"
fi

# shellcheck disable=SC2016
if [ ${#packages[@]} -gt 0 ] &&
    [ "$(enter dpkg-query -Wf '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u)" != installed ]; then
    echo "Installing in $root: ${packages[*]}" >&2
    apt_get update
    exec 9>"$cache/archives.lock" && flock 9
    apt_get install --download-only "${packages[@]}"
    exec 9>&-
    apt_get install "${packages[@]}" 2>"$root.log" || fail "apt failed: $(tail -n 20 "$root.log")"
fi
exec 8>&-

[ $# -eq 0 ] || enter "${network[@]}" "${shares[@]}" "$@"
