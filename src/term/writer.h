/* The ways of putting a frame on the screen. One is in charge at a time, and keeps its own record
 * of what the terminal shows, so as to send only what differs. */
#ifndef TERM_WRITER_H
#define TERM_WRITER_H

#include "render/canvas.h"
#include "term/traits.h"
#include "term/wire.h"

typedef struct {
    size_t state_size; /* the state starts as zeros, and lasts as long as the display */

    /* These return false if the terminal is gone, or memory has run out. */

    /* The screen is blank, and of this size. */
    bool (*begin)(void *state, int columns, int rows);
    bool (*write)(void *state, const Canvas *frame, const Traits *traits, Wire *wire);
    /* Takes away what clearing the screen would not. It may be NULL. */
    bool (*end)(void *state, Wire *wire);
    void (*free)(void *state);
} Writer;

extern const Writer CURSES_WRITER;  /* for any terminal */
extern const Writer ENCODER_WRITER; /* for many colours, in fewer bytes */
/* For a frame that was drawn for pixels. After the traits have changed, they must begin again. */
extern const Writer KITTY_WRITER;
extern const Writer SIXEL_WRITER;

#endif
