/* Events that wait their turn. */
#ifndef UI_BACKLOG_H
#define UI_BACKLOG_H

#include <math.h>

#include "ui/event.h"

enum { BACKLOG_LENGTH = 64 };

/* A ring. All zeros is empty. */
typedef struct {
    Event events[BACKLOG_LENGTH];
    double times[BACKLOG_LENGTH]; /* real seconds at which they came */
    int first, count;
} Backlog;

/* It must not be full. */
static inline void backlog_add(Backlog *backlog, const Event *event, double now)
{
    const int at = (backlog->first + backlog->count++) % BACKLOG_LENGTH;
    backlog->events[at] = *event;
    backlog->times[at] = now;
}

/* When the first event came; INFINITY if there is none. */
static inline double backlog_since(const Backlog *backlog)
{
    return backlog->count > 0 ? backlog->times[backlog->first] : INFINITY;
}

/* For these it must not be empty. */
static inline const Event *backlog_first(const Backlog *backlog)
{
    return &backlog->events[backlog->first];
}

static inline Event backlog_take(Backlog *backlog)
{
    const Event event = *backlog_first(backlog);
    backlog->first = (backlog->first + 1) % BACKLOG_LENGTH;
    backlog->count--;
    return event;
}

#endif
