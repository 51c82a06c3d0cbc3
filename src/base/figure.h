/* Numbers for the screen. They keep their width, so that a line of them never jitters. */
#ifndef BASE_FIGURE_H
#define BASE_FIGURE_H

/* It lasts until the end of the expression that asks for it. */
typedef struct {
    char text[24];
} Figure;

/* In exactly `width` characters, with as many of `decimals` as fit. */
Figure figure_of(double value, int width, int decimals);

enum { SIGNED_FIGURE_WIDTH = 8 };

/* A value of any size, with its sign and its leading digits: +340, -0.0125, +1.4e-14. */
Figure figure_signed(double value);

#endif
