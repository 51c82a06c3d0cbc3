/* The file of solved puzzles: a line for each, with its level and the fewest planks that have done.
 * Trouble with it costs a message, and whatever can be read of it counts. */
#ifndef UI_SESSION_SOLVED_H
#define UI_SESSION_SOLVED_H

#include <stdint.h>

#include "ui/session/notices.h"

/* The first level that has not been solved. */
uint32_t solved_first_open(const char *path, Notices *notices);

/* It reads the file afresh, since another fallterm may have added to it. */
void solved_add(const char *path, uint32_t level, int planks, Notices *notices);

#endif
