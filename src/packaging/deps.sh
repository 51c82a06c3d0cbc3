#!/bin/sh
# Installs what the given make goals need and this machine lacks. With no goal: for `make test`.
set -eu

# tool        apt                   dnf                pacman     brew
PACKAGES='
cc            build-essential       gcc                gcc        gcc
pkg-config    pkg-config            pkgconf-pkg-config pkgconf    pkgconf
ncurses       libncurses-dev        ncurses-devel      ncurses    ncurses
cmocka        libcmocka-dev         libcmocka-devel    cmocka     cmocka
vterm         libvterm-dev          libvterm-devel     libvterm   libvterm
libsixel      libsixel-dev          libsixel-devel     libsixel   libsixel
zlib          zlib1g-dev            zlib-devel         zlib       zlib
chipmunk      libchipmunk-dev       chipmunk-devel     chipmunk   chipmunk-physics
clang         clang                 clang              clang      llvm
libfuzzer     libclang-rt-dev       compiler-rt        compiler-rt llvm
clang-format  clang-format          clang-tools-extra  clang      clang-format
clang-tidy    clang-tidy            clang-tools-extra  clang      llvm
cppcheck      cppcheck              cppcheck           cppcheck   cppcheck
i686-linux-gnu-gcc    gcc-i686-linux-gnu,libc6-dev-i386-cross
aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu,libc6-dev-arm64-cross
newest-clang  NEWEST                clang              clang      llvm
mandoc        mandoc                mandoc             mandoc     mandoc
'

needs_of() {
    echo cc pkg-config ncurses
    case $1 in
    check | test | test-sanitized | test-ssh) echo cmocka vterm libsixel zlib ;;
    test-dist) echo newest-clang ;;
    test-cross) echo i686-linux-gnu-gcc aarch64-linux-gnu-gcc ;;
    bench) echo cmocka vterm libsixel zlib chipmunk ;;
    fuzz) echo clang libfuzzer ;;
    lint) echo cmocka vterm libsixel zlib chipmunk clang-format clang-tidy cppcheck mandoc ;;
    esac
}

have() {
    command -v "$1" >/dev/null 2>&1
}

# Debian's plain clang is older than the newest that it has, whose name ends in its version.
newest_clang() {
    have apt-cache && apt-cache pkgnames clang- | grep -E '^clang-[0-9]+$' | sort -t - -k 2n | tail -n 1 | grep . ||
        echo clang
}

have_library() { # its pkg-config name, a header
    ${PKG_CONFIG:-pkg-config} --exists "$1" 2>/dev/null ||
        echo "#include <$2>" | ${CC:-cc} -E - >/dev/null 2>&1
}

is_present() {
    case $1 in
    cc) echo '#include <stdio.h>' | ${CC:-cc} -E - >/dev/null 2>&1 ;;
    pkg-config) have "${PKG_CONFIG:-pkg-config}" ;;
    ncurses) have_library ncursesw ncursesw/curses.h || { have brew && brew list ncurses >/dev/null 2>&1; } ;;
    cmocka | vterm | libsixel | zlib) have_library "$1" "${1#lib}.h" ;;
    chipmunk) have_library chipmunk chipmunk/chipmunk.h ;;
    libfuzzer) have clang && ls "$(clang -print-resource-dir)"/lib/*/libclang_rt.fuzzer* >/dev/null 2>&1 ;;
    newest-clang) have "$(newest_clang)" && [ "$(newest_clang)" != clang ] || { ! have apt-cache && have clang; } ;;
    *) have "$1" ;;
    esac
}

packages_in() { # a column of the table
    for tool in $missing; do
        echo "$PACKAGES" | while read -r name apt dnf pacman brew; do
            [ "$name" != "$tool" ] || echo "$apt $dnf $pacman $brew" | cut -d ' ' -f "$1"
        done
    done | sed "s/NEWEST/$(newest_clang)/" | tr , ' '
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        echo "deps: there is no sudo; as root, run: $*" >&2
        exit 1
    fi
}

[ $# -gt 0 ] || set -- test
missing=
for tool in $(for goal in "$@"; do needs_of "$goal"; done | tr ' ' '\n' | sort -u); do
    is_present "$tool" || missing="$missing $tool"
done
[ -n "$missing" ] || exit 0

echo "deps: installing$missing"
if have apt-get; then
    as_root apt-get update || echo "deps: trying with the package lists as they are" >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(packages_in 1)
elif have dnf; then
    as_root dnf install -y $(packages_in 2)
elif have pacman; then
    as_root pacman -S --needed --noconfirm $(packages_in 3)
elif have brew; then
    brew install $(packages_in 4)
else
    echo "deps: found none of apt-get, dnf, pacman and brew; please install$missing" >&2
    exit 1
fi
