#include "ui/session/clock.h"

/* Real seconds. A longer backlog would be played as a visible rush, or never at all. */
static const double MOST_BACKLOG = 0.3;
/* Real seconds for which SLOW shows, so that it does not flicker. */
static const double SLOW_LINGERS = 1;

double clock_tick(Clock *clock, double now)
{
    const double elapsed = now - clock->now;
    clock->now = now;
    return elapsed * clock->speed;
}

void clock_owe(Clock *clock, double seconds, double step)
{
    const double most = MOST_BACKLOG * clock->speed + step;
    clock->owed += seconds;
    if (clock->owed > most) {
        clock->owed = most;
        clock->slow_until = clock->now + SLOW_LINGERS;
    }
}

bool clock_is_due(const Clock *clock, double step)
{
    return clock->owed >= step;
}

void clock_pay(Clock *clock, double step)
{
    clock->owed -= step;
}

bool clock_is_slow(const Clock *clock)
{
    return clock->now < clock->slow_until;
}
