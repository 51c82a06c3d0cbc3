#!/bin/sh
# Records man/fallterm.gif from --print frame. Run it from the top of the tree, after make. It needs
# ImageMagick, gifsicle and the DejaVu fonts.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
count=1000

record() { # tenths of a second: first, last, step; then fallterm's arguments
    tenths=$(seq "$1" "$3" "$2")
    shift 3
    for tenth in $tenths; do
        count=$((count + 1))
        # The dot keeps ImageMagick from trimming the leading blanks; it falls off the top.
        text=$(echo . && build/fallterm --print frame --time "${tenth}e-1" "$@" | sed 's/\\/\\\\/g')
        convert -size 656x420 'xc:#14161b' -font DejaVu-Sans-Mono -pointsize 13.3 -fill '#d5dae2' \
            -annotate +8+4 "$text" -crop +0+8 +repage +dither -colors 3 "$work/$count.gif"
    done
}

record 0 90 1 planks
record 0 80 2 --compare orbit
record 10 190 5 galton
gifsicle --delay 10 --loopcount --colors 4 -O3 "$work"/*.gif > man/fallterm.gif
