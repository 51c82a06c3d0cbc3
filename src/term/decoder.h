/* Turns the terminal's bytes into keys, mouse events and replies, however they are cut up in
 * transit. No part of an escape sequence, known or not, ever comes out as a key. */
#ifndef TERM_DECODER_H
#define TERM_DECODER_H

#include "ui/event.h"

typedef struct {
    unsigned char bytes[32]; /* an unfinished sequence, or its start if it is longer */
    int length;
} Decoder;

typedef struct {
    Event events[2]; /* a byte that ends a lone Esc may be a key itself */
    int count;
    bool reply; /* to our query */
} Decoded;

Decoded decoder_feed(Decoder *decoder, unsigned char byte);

/* Seconds to wait for the rest of the sequence in hand; INFINITY if there is none. */
double decoder_patience(const Decoder *decoder, bool reply_is_due);

/* Nothing more came. A lone ESC was the Esc key; anything else is dropped. */
Decoded decoder_give_up(Decoder *decoder);

#endif
