#!/bin/sh
# Usage: tarball.sh FOLDER/NAME.tar.gz FILE...
# Packs the files under NAME/. The order, owners, modes and times are all fixed here, so that one
# tree always gives the same bytes.
set -eu
tarball=$1
shift
name=$(basename "$tarball" .tar.gz)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C TZ=UTC0

# Every file gets the time that the packager asks for, or that of the last commit, or that of the
# Makefile, which in an unpacked release is the release's own.
seconds=${SOURCE_DATE_EPOCH:-$([ ! -e .git ] || git log -1 --format=%ct)}
if [ -n "$seconds" ]; then
    format=+%Y%m%d%H%M.%S
    touch -t "$(date -d "@$seconds" $format 2>/dev/null || date -r "$seconds" $format)" "$work/time"
else
    touch -r Makefile "$work/time"
fi

if tar --version 2>/dev/null | grep -q GNU; then
    owner='--owner=0 --group=0'
else
    owner='--uid 0 --gid 0'
fi

mkdir "$work/$name"
cp -R "$@" "$work/$name"
(
    cd "$work"
    chmod -R u=rwX,go=rX,a-s "$name"
    find "$name" -exec touch -r time {} +
    find "$name" | sort > list
    tar -cf release.tar --format=ustar $owner --numeric-owner --no-recursion -T list
    gzip -9n release.tar
)
mkdir -p "$(dirname "$tarball")"
mv -f "$work/release.tar.gz" "$tarball"
