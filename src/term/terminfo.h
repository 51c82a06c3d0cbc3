/* What the terminal can do, found out before anything is sent to it. */
#ifndef TERM_TERMINFO_H
#define TERM_TERMINFO_H

#include "base/error.h"

typedef struct {
    bool ansi; /* it ignores, or obeys, the sequences that we send past curses */
    bool mouse, alternate_screen;
    int colors;
    bool tells_background; /* it is safe to ask, though it may not answer */
} Abilities;

/* Fails if TERM is unset or unknown, or names a terminal that cannot show an animation. */
bool terminfo_inspect(Abilities *abilities, Error *error);

#endif
