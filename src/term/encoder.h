/* Frames as ANSI escape sequences, for pictures of many colours.
 *
 * Curses sends a frame in reading order and resets every attribute to leave reverse video, so most
 * of its bytes are changes of colour. This sends all the changed cells of one colour together. */
#ifndef TERM_ENCODER_H
#define TERM_ENCODER_H

#include "term/palette.h"

typedef struct Change Change;

/* All zeros is ready for encoder_reset. */
typedef struct {
    bool direct;     /* the terminal has DIRECT_COLORS */
    bool ascii;      /* it may not be sent UTF-8 */
    Theme theme;     /* that `sent` was sent for */
    Canvas sent;     /* what the terminal shows */
    Change *changes; /* working memory */
    int change_capacity;
    Text bytes;
} Encoder;

/* Takes the screen to be blank, and of this size. False if out of memory. */
bool encoder_reset(Encoder *encoder, int columns, int rows);
void encoder_free(Encoder *encoder);

/* What turns the last frame into this one, on a terminal with 256 colours or more. It leaves the
 * attributes reset and the cursor anywhere. The string lasts until the next call, and is NULL if
 * out of memory. */
const char *encoder_frame(Encoder *encoder, const Canvas *frame, Theme theme);
/* The same, for what this terminal can show. */
const char *encoder_frame_for(Encoder *encoder, const Canvas *frame, const Traits *traits);

#endif
