/* Keeps frames from piling up on a slow link.
 *
 * Behind sshd the kernel sees nothing of the link, so only the terminal can say that a frame has
 * arrived: each frame is followed by a query, and at most a window of them may be unanswered. As in
 * TCP, prompt replies widen the window, which serves a fast link with a long round trip, and a late
 * one shuts it. Where something nearer answers for the terminal, as tmux does, the user can state
 * the link's speed instead, and a frame then waits until the last has had time to cross. All times
 * are seconds on any one clock. */
#ifndef TERM_PACER_H
#define TERM_PACER_H

#include <stdbool.h>

enum { PACER_MOST_QUERIES = 256 };

typedef enum {
    PACER_PROBING, /* the first query is on its way */
    PACER_PACING,
    PACER_UNPACED, /* the terminal does not answer; a late reply resumes pacing */
} PacerState;

typedef struct {
    double sent, forget_at;
} Query;

typedef struct {
    PacerState state;
    double fps;
    double baud;    /* or INFINITY */
    double free_at; /* when the link will have carried all that was sent; no frame goes sooner */
    double shortest_trip;
    int window;
    Query queries[PACER_MOST_QUERIES]; /* a ring of the unanswered ones */
    int oldest, unanswered;
} Pacer;

Pacer pacer_new(double fps, double baud, bool can_ask);

/* Gives up on the queries whose time has run out. Call it after reading any replies. */
void pacer_tick(Pacer *pacer, double now);
/* When that would next change something; INFINITY if never. */
double pacer_deadline(const Pacer *pacer);

bool pacer_may_draw(const Pacer *pacer);
bool pacer_wants_query(const Pacer *pacer);
/* Whether a reply should be on its way. */
bool pacer_awaits_reply(const Pacer *pacer);

void pacer_sent(Pacer *pacer, long bytes, double now);
void pacer_asked(Pacer *pacer, double now);
void pacer_answered(Pacer *pacer, double now);

/* The next frame is a large one, and should wait for the backlog. */
void pacer_narrow(Pacer *pacer);
/* Someone else has had the terminal, and may have read our replies: wait only briefly for them. */
void pacer_expire_soon(Pacer *pacer, double now);

#endif
