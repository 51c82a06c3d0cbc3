#!/bin/sh
# Builds a release as a packager would, with gcc from the tarball and with the newest clang from a clone if
# this is a checkout; then installs it, removes the source, and compares the two. The first
# is installed with PREFIX and the second with prefix, both under a strict umask.
set -eu
tarball=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS BUILD V ASSERTIONS SOURCE_DATE_EPOCH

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

# Neither the time, the zone nor the umask may reach the tarball.
make -s -C "$work/gcc" BUILD="$work/first" dist
sleep 1
(umask 077 && TZ=EAST-9 make -s -C "$work/gcc" BUILD="$work/second" dist)
cmp -s "$work"/first/*.tar.gz "$work"/second/*.tar.gz || fail "two tarballs of one tree differ"

make_one_object() { # make's arguments
    make --no-print-directory -B -C "$work/gcc" BUILD=one "$@" one/src/base/array.o
}
[ "$(make_one_object)" = "  CC      src/base/array.c" ] || fail "the build is not brief"
[ -z "$(make_one_object -s)" ] || fail "make -s is not silent"
make_one_object V=1 | grep -q -e -DNDEBUG || fail "V=1 shows no command with -DNDEBUG"
! make_one_object V=1 ASSERTIONS=1 | grep -q -e -DNDEBUG || fail "ASSERTIONS=1 has no effect"
! make_one_object -n SYSTEM=FreeBSD | grep -q _XOPEN_SOURCE || fail "FreeBSD would lack SIGWINCH"
make -n -C "$work/gcc" V=1 SYSTEM=Darwin PKG_CONFIG=false | grep -q -e '-lncurses -lm -liconv' ||
    fail "macOS would not link"

clang=$(ls /usr/bin/clang-[0-9]* 2>/dev/null | sort -t - -k 2n | tail -n 1 | grep . || echo clang)
umask 077
for pair in gcc:PREFIX clang:prefix; do
    cc=${pair%:*}
    prefix=${pair#*:}=/usr
    root="$work/$cc root"
    make -s -j2 -C "$work/$cc" CC="$([ "$cc" = gcc ] && echo gcc || echo "$clang")" CFLAGS='-O2 -Werror' "$prefix" DESTDIR="$root" install
    [ -z "$(find "$root" -type d ! -perm -755)" ] || fail "install makes folders that others can't read"
    [ "$(find "$root" -type f | wc -l)" -eq 8 ] || fail "install does not give eight files"
    cp "$root/usr/bin/fallterm" "$work/fallterm-$cc"
    make -s -C "$work/$cc" "$prefix" DESTDIR="$root" uninstall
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
echo "dist: builds, installs and uninstalls; gcc and ${clang##*/} agree"
