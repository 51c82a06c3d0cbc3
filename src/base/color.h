#ifndef BASE_COLOR_H
#define BASE_COLOR_H

/* The eight ANSI colours in their usual order, then the terminal's own. */
typedef enum {
    INK_BLACK,
    INK_RED,
    INK_GREEN,
    INK_YELLOW,
    INK_BLUE,
    INK_MAGENTA,
    INK_CYAN,
    INK_WHITE,
    INK_DEFAULT,
} Color;

#endif
