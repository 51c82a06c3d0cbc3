#!/bin/sh
# Records man/fallterm.gif: it plays a cast in a real terminal, and photographs each frame. Run it
# from the top of the tree, after make. It needs these Debian packages:
#     xvfb xauth xterm xfonts-base imagemagick gifsicle
set -eu
export LC_ALL=C.UTF-8

SEED=5
SIZE=150x45
FPS=20
FROM=20 # seconds; by then the machine is full of marbles
TO=34
# Cells of 6x12 pixels, which its blocks fill without a seam.
FONT=-misc-fixed-medium-r-semicondensed--12-110-75-75-c-60-iso10646-1

# The bytes of each event on a line, as printf %b wants them.
cast() {
    build/fallterm --print cast --glyphs blocks --no-status --seed "$SEED" --size $SIZE \
        --fps $FPS --time $TO marbles |
        sed -n 's/^\[\([0-9]*\)\.[0-9]*, "o", "\(.*\)"\]$/\1 \2/p' |
        sed 's/\\u001b/\\0033/g; s/\\u000d/\\r/g; s/\\u000a/\\n/g; s/\\u0008/\\b/g; s/\\"/"/g'
}

# Inside the terminal. Its answer to a request for its status says that it has drawn the frame.
photograph() {
    stty -icanon -echo -opost
    count=1000
    while read -r second bytes; do
        printf '%b' "$bytes"
        if [ "$second" -ge $FROM ] && [ "$second" -lt $TO ]; then
            printf '\033[5n'
            dd if=/dev/tty of=/dev/null bs=1 count=4 2>/dev/null
            count=$((count + 1))
            import -silent -window "$WINDOWID" -depth 8 "$1/$count.ppm"
        fi
    done < "$1/cast"
}

if [ $# -gt 0 ]; then
    photograph "$1"
    exit
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cast > "$work/cast"
xvfb-run -a -s '-screen 0 1280x960x24' xterm -geometry $SIZE -fn $FONT \
    -bg '#14161b' -fg '#d5dae2' -b 8 -e sh "$0" "$work"
# One palette for all the frames, so that what stands still is stored once.
convert "$work"/1[0-9][05]1.ppm -append +dither -colors 96 -unique-colors "$work/palette.png"
mogrify -format gif +dither -remap "$work/palette.png" "$work"/*.ppm
gifsicle --delay $((100 / FPS)) --loopcount -O3 "$work"/*.gif > man/fallterm.gif
