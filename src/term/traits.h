/* What is known of the terminal: at first from terminfo and the kernel, then from its replies. */
#ifndef TERM_TRAITS_H
#define TERM_TRAITS_H

#include "base/text.h"

#include <stdint.h>

typedef enum { THEME_UNKNOWN, THEME_DARK, THEME_LIGHT } Theme;

/* All zeros is a terminal without colour that has told us nothing. */
typedef struct {
    int colors;
    bool unicode;
    Theme theme;
    uint32_t background;         /* 0xrrggbb, if the theme is known */
    int cell_width, cell_height; /* pixels, or 0 */
    bool synchronizes;           /* it can hold a frame back until all of it has come */
    bool wide_blocks;            /* a block character takes two cells */
    bool kitty, sixel;           /* it has that protocol for pixels */
    bool told_attributes;        /* and so has said all that it will about those */
} Traits;

/* The questions that traits_learn takes the answers to. A terminal ignores one that it does not
 * know. The first ends in BEL, since rxvt-unicode would answer ST with a bare ESC. */
#define ASK_BACKGROUND "\x1b]11;?\a"
#define ASK_CELL_SIZE "\x1b[16t"
#define ASK_SYNCHRONIZES "\x1b[?2026$p"
/* Writes a block, and asks where that leaves the cursor. A reply from row 1 would look like F3. */
#define ASK_BLOCK_WIDTH "\x1b[2;1H\xe2\x96\x84\x1b[6n"

/* Kitty's own query, about an image of one pixel; and then for the attributes, which all answer. */
#define ASK_PIXELS "\x1b_Gi=31,s=1,v=1,a=q,f=24;AAAA\x1b\\\x1b[c"

/* Takes in a whole reply, from its ESC on. Returns whether the picture must be drawn anew. */
bool traits_learn(Traits *traits, Slice reply);

/* Likewise for the size of a cell, which it ignores if no font could have it. */
bool traits_learn_cell(Traits *traits, long width, long height);

/* A cell's height over its width, or 0 if that is not known. */
static inline double traits_aspect(const Traits *traits)
{
    return traits->cell_width > 0 ? (double)traits->cell_height / traits->cell_width : 0;
}

static inline bool traits_have_pixels(const Traits *traits)
{
    return (traits->kitty || traits->sixel) && traits->cell_width > 0;
}

#endif
