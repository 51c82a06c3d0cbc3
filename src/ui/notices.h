/* What the program has to say to the user. */
#ifndef UI_NOTICES_H
#define UI_NOTICES_H

#include "base/text.h"

typedef struct {
    char brief[96];    /* on the status line, for a moment */
    double brief_left; /* real seconds */
    char message[800]; /* above the status line, until the next key */
} Notices;

void notices_brief(Notices *notices, const char *format, ...) PRINTF_LIKE(2, 3);
void notices_message(Notices *notices, const char *format, ...) PRINTF_LIKE(2, 3);

/* Lets real seconds pass, and returns whether that has ended the brief notice. */
bool notices_tick(Notices *notices, double seconds);

#endif
