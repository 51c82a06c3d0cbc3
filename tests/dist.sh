#!/bin/sh
# Builds a release as a packager would, with gcc from the tarball and with clang from a clone if
# this is a checkout; then installs it, removes the source, and compares the two.
set -eu
tarball=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS BUILD

fail() {
    echo "dist: $*" >&2
    exit 1
}

unpack() { # folder
    mkdir "$1"
    tar -xzf "$tarball" -C "$1" --strip-components=1
}

unpack "$work/gcc"
if [ -d .git ] && git diff --quiet HEAD; then
    git clone -q "file://$PWD" "$work/clang"
    rm -rf "$work/clang/.git"
else
    unpack "$work/clang"
fi

for cc in gcc clang; do
    root="$work/$cc root"
    make -s -j2 -C "$work/$cc" CC=$cc CFLAGS='-O2 -Werror' PREFIX=/usr DESTDIR="$root" install
    [ "$(find "$root" -type f | wc -l)" -eq 7 ] || fail "install does not give seven files"
    cp "$root/usr/bin/fallterm" "$work/fallterm-$cc"
    make -s -C "$work/$cc" PREFIX=/usr DESTDIR="$root" uninstall
    [ -z "$(find "$root" -type f)" ] || fail "uninstall leaves files"
    rm -rf "${work:?}/$cc"
done

cd "$work"
for scene in $(./fallterm-gcc --list | cut -d ' ' -f 1); do
    for cc in gcc clang; do
        "./fallterm-$cc" --print trace --every 1 --time 5 "$scene" > "$cc.csv"
    done
    cmp -s gcc.csv clang.csv || fail "gcc and clang disagree on $scene"
done
[ -s gcc.csv ] || fail "no scene was compared"
echo "dist: builds, installs and uninstalls; gcc and clang agree"
