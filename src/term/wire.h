/* The bytes on their way to the terminal, counted.
 *
 * Curses writes straight to standard output and does not say how much. So while it sends a frame,
 * a counting wire puts a temporary file in the terminal's place, and then passes the bytes on. */
#ifndef TERM_WIRE_H
#define TERM_WIRE_H

#include <stdio.h>

#include "base/error.h"

typedef struct {
    FILE *spool;       /* NULL unless it counts what curses sends */
    int terminal;      /* with a spool: a second descriptor for standard output */
    bool synchronizes; /* the terminal has mode 2026 */
    long sent;         /* bytes, since the owner last cleared it */
    bool used;         /* whether there have been any since then, counted or not */
} Wire;

bool wire_open(Wire *wire, bool counting, Error *error);
void wire_close(Wire *wire);

/* These return false if the terminal is gone. */
bool wire_send(Wire *wire, const char *text);
/* The same, but a large one shows all at once where the terminal can do that. */
bool wire_send_frame(Wire *wire, Slice bytes);
/* Calls `update`, which writes to standard output. */
bool wire_send_update(Wire *wire, int (*update)(void));

#endif
