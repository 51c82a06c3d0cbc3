#!/bin/sh
# Records man/fallterm.gif, in the pixels that --glyphs pixels shows. Run it from the top of the
# tree, after make. It needs ffmpeg.
set -eu

SEED=6
SIZE=140x42
FPS=20
FROM=20 # seconds; by then the machine is full of marbles
TO=29

# One palette for all the frames, and no dithering, so that what stands still is stored once.
build/fallterm --print video --no-status --seed $SEED --size $SIZE --fps $FPS --time $TO marbles |
    ffmpeg -loglevel error -y -framerate $FPS -f ppm_pipe -i - -vf \
        "trim=start=$FROM,setpts=PTS-STARTPTS,split[a][b];[a]palettegen=96[p];[b][p]paletteuse=dither=none" \
        man/fallterm.gif
