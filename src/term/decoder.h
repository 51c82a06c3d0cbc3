/* Turns the terminal's bytes into keys, mouse events, pasted text and replies, however they are cut
 * up in transit. No part of an escape sequence, known or not, ever comes out as a key; nor does
 * pasted text, nor a key pressed with Alt. Times are seconds on any one clock. */
#ifndef TERM_DECODER_H
#define TERM_DECODER_H

#include "ui/event.h"

typedef struct {
    unsigned char bytes[96]; /* an unfinished sequence, or its start if it is longer */
    int length;
    bool after_escape; /* an ESC came just before it: the Esc key, or else Alt */
    bool ends_string;  /* it is the ESC that has ended a reply, and so no key */
    bool pasting;
    double heard_at;  /* when the last byte came */
    double pasted_at; /* when the paste began, or last gave text */
} Decoder;

enum { MOST_HELD_KEYS = 2 }; /* presses of Esc, which a later byte may bring out */

typedef struct {
    Event events[MOST_HELD_KEYS + 1];
    int count;
    bool reply;  /* to our query for the terminal's status */
    Slice other; /* any other reply, from its ESC on, until the next byte is fed; or empty */
} Decoded;

Decoded decoder_feed(Decoder *decoder, unsigned char byte, double now);

/* Until when to wait for the rest of the sequence or paste in hand; INFINITY if there is none. */
double decoder_deadline(const Decoder *decoder, bool reply_is_due);

/* Nothing more came. A lone ESC was the Esc key, any other sequence is dropped, and a paste that
 * has lost its end is over. */
Decoded decoder_give_up(Decoder *decoder, double now);

#endif
