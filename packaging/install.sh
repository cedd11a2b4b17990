#!/bin/sh
# Installs or uninstalls Upright. docs/install.md describes the variables.
#
#   install.sh install|install-ssc|uninstall
set -eu

fail() {
    printf '%s\n' "$1" >&2
    exit 1
}

case ${1-} in
install | install-ssc | uninstall) action=$1 ;;
*) fail "usage: $0 install|install-ssc|uninstall" ;;
esac
cd "$(dirname "$0")/.."
umask 022

# Not every shell expands the ~ of PREFIX=~/.local.
expanded() {
    case $1 in
    \~ | \~/*) printf '%s' "$HOME${1#\~}" ;;
    *) printf '%s' "$1" ;;
    esac
}

destdir=$(expanded "${DESTDIR-}")
prefix=$(expanded "${PREFIX:-/usr/local}")
case $prefix in
/*) prefix=$(realpath --canonicalize-missing --no-symlinks "$prefix") ;;
*) fail "PREFIX must be an absolute path, and \"$prefix\" is not." ;;
esac

# The bus and polkit do not look under /usr/local. Any other prefix is private: nothing goes outside it.
case $prefix in
/usr | /usr/local) is_system=yes etc=/etc system_share=/usr/share ;;
*) is_system='' etc=$prefix/etc system_share=$prefix/share ;;
esac
programs=${UPRIGHT_BIN:-.build/release}
bindir=${BINDIR:-$prefix/bin}
libexecdir=${LIBEXECDIR:-$prefix/libexec}/upright
unitdir=${UNITDIR:-$prefix/lib/systemd/system}
rulesdir=${UDEVRULESDIR:-$prefix/lib/udev/rules.d}
share=$prefix/share
configuration=$destdir$etc/upright/upright.conf
version=$(packaging/version.sh)

case $bindir$libexecdir in
*[\"\'\\%\$\&\|[:cntrl:]]*) fail "Units and udev rules cannot name a path with any of \" ' \\ % \$ & |. Choose another PREFIX." ;;
*' '*) quote="'" ;;
*) quote='' ;;
esac

# Calls its argument with the kind, the source and the destination of each file.
each_file() {
    for name in uprightd uprightctl monitor-sensor; do "$1" program "$programs/$name" "$bindir/$name"; done
    "$1" program packaging/upright-setup "$libexecdir/upright-setup"
    for name in upright-panel upright-tablet-switch; do "$1" program "$programs/$name" "$libexecdir/$name"; done
    for name in upright.service iio-sensor-proxy.service upright-tablet-switch.service upright-tablet-switch.socket; do
        "$1" template "packaging/systemd/$name" "$unitdir/$name"
    done
    "$1" template packaging/systemd/upright-autorotate.service "$prefix/lib/systemd/user/upright-autorotate.service"
    "$1" data packaging/systemd/upright.sysusers "$prefix/lib/sysusers.d/upright.conf"
    "$1" data packaging/udev/70-upright-tablet-switch.rules "$rulesdir/70-upright-tablet-switch.rules"
    "$1" template packaging/udev/80-upright.rules "$rulesdir/80-upright.rules"
    "$1" data dbus/org.upright.conf "$system_share/dbus-1/system.d/org.upright.conf"
    "$1" data packaging/dbus/org.upright.Rotation1.service \
        "$system_share/dbus-1/system-services/org.upright.Rotation1.service"
    "$1" data dbus/org.upright.policy "$system_share/polkit-1/actions/org.upright.policy"
    "$1" data packaging/polkit/50-upright.rules "$system_share/polkit-1/rules.d/50-upright.rules"
    for file in dbus/*.xml; do "$1" data "$file" "$share/dbus-1/interfaces/${file##*/}"; done
    for file in packaging/man/*; do "$1" template "$file" "$share/man/man${file##*.}/${file##*/}"; done
    for name in uprightd uprightctl monitor-sensor; do
        "$1" data "packaging/completions/$name.bash" "$share/bash-completion/completions/$name"
        "$1" data "packaging/completions/$name.zsh" "${ZSHDIR:-$share/zsh/site-functions}/_$name"
        "$1" data "packaging/completions/$name.fish" "$share/fish/vendor_completions.d/$name.fish"
    done
    for file in README.md CHANGELOG.md docs/*.md; do "$1" page "$file" "$share/doc/upright/$file"; done
    for file in LICENSE docs/*.svg; do "$1" data "$file" "$share/doc/upright/$file"; done
}

each_ssc_file() {
    "$1" program .build/upright-ssc "$libexecdir/upright-ssc"
    for file in packaging/ssc/*.s*; do "$1" template "$file" "$unitdir/${file##*/}"; done
    "$1" data packaging/ssc/99-upright-ssc.rules "$rulesdir/99-upright-ssc.rules"
    "$1" template packaging/ssc/upright-ssc.8 "$share/man/man8/upright-ssc.8"
}

check() {
    [ -f "$2" ] || fail "$2 is missing. Run '$builder' first. Nothing was installed."
}

put() {
    case $1 in
    program) install -D -m 755 "$2" "$destdir$3" ;;
    data) install -D -m 644 "$2" "$destdir$3" ;;
    page)
        install -D -m 644 "$2" "$destdir$3"
        # The source tree is not installed, so a link into it becomes plain text. Packages move LICENSE.
        source='(\.\./)?((Examples|LICENSE|Makefile|Package.swift|Sources|Tests|dbus|packaging)(/[^)]*)?)'
        sed -i -Ez "s,\[([^][]*)\]\($source\),\1 (\`\3\` in the source),g" "$destdir$3"
        ;;
    template)
        install -D -m 644 "$2" "$destdir$3"
        sed -i -e "s|@VERSION@|$version|" -e "/^Exec/s|/usr/bin/\(upright[a-z]*\)|$quote$bindir/\1$quote|" \
            -e "/^\(Exec\|IMPORT\|RUN\)/s|/usr/libexec/upright/\([a-z-]*\)|$quote$libexecdir/\1$quote|" "$destdir$3"
        ;;
    esac
}

remove() { rm -f "$destdir$3"; }

is_live() { [ "$is_system" ] && [ -z "$destdir" ]; }
has_selinux() { command -v selinuxenabled >/dev/null && selinuxenabled; }

# Installing would overwrite the files of these, and uninstalling would delete them.
check_machine() {
    [ "$(id -u)" = 0 ] || fail "Changing $prefix needs root. Use sudo, or set PREFIX or DESTDIR."
    for other in /usr/libexec/iio-sensor-proxy /usr/lib/iio-sensor-proxy /usr/sbin/iio-sensor-proxy; do
        [ ! -f $other ] || [ "$action:$prefix" = uninstall:/usr/local ] ||
            fail "iio-sensor-proxy is installed ($other). Remove it first, or use 'make deb', whose package replaces it."
    done
    if dpkg-query --listfiles upright 2>/dev/null | grep -qx /usr/bin/uprightd; then
        fail "Upright is installed as a Debian package. Remove that with 'apt purge upright'."
    fi
}

if is_live; then check_machine; fi
if [ "$action" = install ]; then
    builder='make'
    each_file check
    check data packaging/upright.conf
    each_file put
    [ -e "$configuration" ] || install -D -m 644 packaging/upright.conf "$configuration"
    if is_live && has_selinux; then
        semodule --priority=200 --install=packaging/selinux/upright.cil ||
            echo "SELinux's policy was not changed, so upright-tablet-switch may fail to start." >&2
    fi
    if is_live && command -v systemd-sysusers >/dev/null; then
        systemd-sysusers upright.conf
        "$libexecdir/upright-setup" start
    fi
    echo "Installed Upright $version in $destdir$prefix."
    if is_live; then echo "To make the screen rotate, run 'uprightctl setup' in your desktop, without sudo."; fi
    [ "$is_system" ] || echo "The system does not look there for services. Try it with '$bindir/uprightd --session'."
elif [ "$action" = install-ssc ]; then
    builder='make ssc'
    each_ssc_file check
    if is_live; then builder='make install' && check program "$libexecdir/upright-setup"; fi
    each_ssc_file put
    if is_live; then "$libexecdir/upright-setup" start; fi
    echo "Installed upright-ssc $version in $destdir$prefix."
else
    if is_live; then packaging/upright-setup stop; fi
    if is_live && has_selinux; then semodule --priority=200 --remove=upright || true; fi
    each_file remove
    each_ssc_file remove
    if cmp -s packaging/upright.conf "$configuration"; then rm "$configuration"; fi
    [ ! -e "$configuration" ] || echo "Keeping $configuration, which has been edited."
    for folder in "$destdir$share/doc/upright/docs" "$destdir$share/doc/upright" "$destdir$libexecdir" "${configuration%/*}"; do
        [ ! -d "$folder" ] || rmdir --ignore-fail-on-non-empty "$folder"
    done
    # What is left to do once the files are gone is the same as for the package.
    if is_live; then packaging/debian/postrm purge; fi
    echo "Removed Upright from $destdir$prefix."
fi
