/* --print cast: the animation as asciicast v2, which asciinema plays. */
#ifndef CLI_CAST_H
#define CLI_CAST_H

#include "cli/print.h"
#include "term/display.h"

/* Of the style, only the colour and the frame rate count. */
ExitCode print_cast(const Options *options, App *app, DisplayStyle style);

#endif
