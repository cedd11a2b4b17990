#!/bin/sh
# Builds the programs for arm64 on an amd64 Debian, and writes scripts that run them under qemu-user.
#
#   cross-build.sh FOLDER
#
# It runs as root, in a source tree, in a throwaway root, and installs what it needs there.
set -eu

folder=$(realpath -m "$1")
target=/opt/arm64
resources=$target/usr/libexec/swift/lib/swift_static

# These cannot be installed beside their amd64 versions, so they are only unpacked.
if [ ! -e $target/ready ]; then
    dpkg --add-architecture arm64
    apt-get -qq update
    apt-get -qq install libdbus-1-dev:arm64 libdrm-dev:arm64 libglib2.0-0t64:arm64 libiio0:arm64 \
        libstdc++-14-dev:arm64 libudev-dev:arm64 libwayland-dev:arm64 libxcb-randr0-dev:arm64 \
        libxcb-xinput-dev:arm64 pkgconf qemu-user swiftlang
    (mkdir -p $target && cd $target && apt-get -qq download swiftlang:arm64 umockdev:arm64)
    dpkg-deb --fsys-tarfile $target/swiftlang_*.deb | tar -x -C $target ".${resources#"$target"}"
    dpkg-deb --extract $target/umockdev_*.deb $target
    rm $target/*.deb
    touch $target/ready
fi
# The compiler's own headers serve every architecture.
ln -sfn "$(realpath /usr/libexec/swift/lib/swift_static/clang)" $resources/clang

cat >$target/destination.json <<TEXT
{
    "version": 1, "target": "aarch64-unknown-linux-gnu", "sdk": "/", "toolchain-bin-dir": "/usr/libexec/swift/bin",
    "extra-swiftc-flags": ["-resource-dir", "$resources"], "extra-cc-flags": [], "extra-cpp-flags": []
}
TEXT

mkdir -p "$folder"
for program in uprightd uprightctl monitor-sensor upright-panel upright-tablet-switch; do
    PKG_CONFIG_PATH=/usr/lib/aarch64-linux-gnu/pkgconfig \
        swift build --configuration release --destination $target/destination.json --product $program
    cp .build/aarch64-unknown-linux-gnu/release/$program "$folder/$program.arm64"
    # umockdev's preload is for the program, and not for QEMU.
    cat >"$folder/$program" <<TEXT
#!/bin/sh
exec env -u LD_PRELOAD qemu-aarch64 -E LD_PRELOAD=$target/usr/lib/aarch64-linux-gnu/libumockdev-preload.so.0 \\
    -0 $program "\$0.arm64" "\$@"
TEXT
    chmod +x "$folder/$program"
done
