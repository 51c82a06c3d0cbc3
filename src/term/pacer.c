#include "term/pacer.h"

#include <math.h>

#include "base/scalar.h"

static const double PROBE_TIMEOUT = 1;  /* s without a first reply, before drawing unpaced */
static const double QUERY_TIMEOUT = 20; /* s, before a reply counts as lost */
static const double HANDOVER_TIMEOUT = 0.3;
static const double PROMPT = 0.1; /* s beyond the shortest trip; a later reply shows a backlog */

static const double BITS_PER_BYTE = 10; /* with a start and a stop bit */

/* The first query, and the first frame behind it: nobody should look at a blank screen while a
 * silent terminal is waited for. */
enum { PROBING_WINDOW = 2 };

Pacer pacer_new(double fps, double baud, bool can_ask)
{
    return (Pacer){
        .state = can_ask ? PACER_PROBING : PACER_UNPACED,
        .fps = fps,
        .baud = baud,
        .shortest_trip = INFINITY,
        .window = 1,
    };
}

static int place_of(const Pacer *pacer, int age)
{
    return (pacer->oldest + age) % PACER_MOST_QUERIES;
}

static void drop_oldest(Pacer *pacer)
{
    pacer->oldest = place_of(pacer, 1);
    pacer->unanswered--;
}

double pacer_deadline(const Pacer *pacer)
{
    if (!pacer_awaits_reply(pacer))
        return INFINITY;
    const Query *oldest = &pacer->queries[pacer->oldest];
    return pacer->state == PACER_PROBING ? oldest->sent + PROBE_TIMEOUT : oldest->forget_at;
}

void pacer_tick(Pacer *pacer, double now)
{
    if (pacer->state == PACER_PROBING && now >= pacer_deadline(pacer))
        pacer->state = PACER_UNPACED;
    while (pacer->unanswered > 0 && now >= pacer->queries[pacer->oldest].forget_at)
        drop_oldest(pacer);
}

bool pacer_may_draw(const Pacer *pacer)
{
    return pacer->state == PACER_UNPACED ||
           pacer->unanswered < (pacer->state == PACER_PROBING ? PROBING_WINDOW : pacer->window);
}

bool pacer_wants_query(const Pacer *pacer)
{
    return pacer->state != PACER_UNPACED && pacer->unanswered < PACER_MOST_QUERIES;
}

bool pacer_awaits_reply(const Pacer *pacer)
{
    return pacer->state != PACER_UNPACED && pacer->unanswered > 0;
}

void pacer_sent(Pacer *pacer, long bytes, double now)
{
    pacer->free_at = greater(pacer->free_at, now) + (double)bytes * BITS_PER_BYTE / pacer->baud;
}

void pacer_asked(Pacer *pacer, double now)
{
    pacer->queries[place_of(pacer, pacer->unanswered++)] = (Query){now, now + QUERY_TIMEOUT};
}

void pacer_answered(Pacer *pacer, double now)
{
    pacer->state = PACER_PACING;
    if (pacer->unanswered == 0)
        return;
    const double trip = now - pacer->queries[pacer->oldest].sent;
    drop_oldest(pacer);
    pacer->shortest_trip = lesser(pacer->shortest_trip, trip);
    /* Enough frames to fill one round trip, and two to spare. */
    const int widest = (int)lesser(pacer->shortest_trip * pacer->fps + 2, PACER_MOST_QUERIES - 1);
    pacer->window = trip <= pacer->shortest_trip + PROMPT ? int_min(pacer->window + 1, widest) : 1;
}

void pacer_narrow(Pacer *pacer)
{
    pacer->window = 1;
}

void pacer_expire_soon(Pacer *pacer, double now)
{
    for (int age = 0; age < pacer->unanswered; age++) {
        Query *query = &pacer->queries[place_of(pacer, age)];
        query->forget_at = lesser(query->forget_at, now + HANDOVER_TIMEOUT);
    }
    pacer_narrow(pacer);
}
