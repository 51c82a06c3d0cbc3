/* A drawing that an earlier run left unsaved, on offer to be opened or discarded. */
#ifndef UI_SESSION_RECOVERED_H
#define UI_SESSION_RECOVERED_H

#include "ui/session/run.h"

enum { KEY_OPEN_RECOVERED = 'O', KEY_DISCARD_RECOVERED = 'X' };

/* All zeros is none. */
typedef struct {
    Text path;
    bool opened; /* it is the run's drawing, and its file stays until that is saved or given up */
} Recovered;

static inline bool recovered_is_on_offer(const Recovered *recovered)
{
    return recovered->path.length > 0 && !recovered->opened;
}

/* Says briefly which keys deal with it. */
void recovered_offer(Recovered *recovered, const char *path, Notices *notices);

/* As a scene that is unsaved and has no file. */
bool recovered_open(Recovered *recovered, Run *run, Notices *notices);

/* Deletes its file. */
void recovered_discard(Recovered *recovered, Notices *notices);

#endif
