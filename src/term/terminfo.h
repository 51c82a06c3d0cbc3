/* What the terminal can do, found out before anything is sent to it. */
#ifndef TERM_TERMINFO_H
#define TERM_TERMINFO_H

#include "base/error.h"

typedef struct {
    const char *name; /* of the entry for curses to use */
    bool ansi;        /* it ignores, or obeys, the sequences that we send past curses */
    bool mouse, alternate_screen;
    int colors;         /* DIRECT_COLORS if it takes any */
    bool takes_queries; /* it is safe to ask, though it may not answer */
    bool multiplexed;   /* by tmux or screen, which cannot say what the terminal beyond can show */
} Capabilities;

/* Fails if TERM is unset, or names a terminal that cannot show an animation. */
bool terminfo_inspect(Capabilities *capabilities, Error *error);

#endif
