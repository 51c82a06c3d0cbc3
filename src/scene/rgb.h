/* Colours written as #rrggbb. */
#ifndef SCENE_RGB_H
#define SCENE_RGB_H

#include <stdint.h>

#include "base/color.h"
#include "base/text.h"

typedef uint32_t Rgb; /* 0xrrggbb */

/* Reads the whole slice: a # and six hexadecimal digits in either case. */
bool rgb_read(Slice text, Rgb *rgb);
void rgb_write(Rgb rgb, Text *text);

/* The one of the eight ANSI colours that looks most like it. */
Color rgb_nearest(Rgb rgb);

#endif
