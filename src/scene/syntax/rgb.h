/* Colours written as #rrggbb. */
#ifndef SCENE_SYNTAX_RGB_H
#define SCENE_SYNTAX_RGB_H

#include "base/color.h"
#include "base/text.h"

/* Reads the whole slice: a # and six hexadecimal digits in either case. */
bool rgb_read(Slice text, Color *color);
void rgb_write(Color color, Text *text);

#endif
