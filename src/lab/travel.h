/* Moving a lab through time, other than by the clock. Each order only sets a goal, and steps then
 * get there in slices; going back starts from a snapshot before the goal. */
#ifndef LAB_TRAVEL_H
#define LAB_TRAVEL_H

#include "lab/backfill.h"

/* Simulated seconds that a search for the next impact looks ahead. */
enum { SEARCH_SECONDS = 600 };

typedef enum {
    TRAVEL_NONE,
    TRAVEL_FORWARD,
    TRAVEL_REPLAY, /* from a snapshot to a moment that has been seen before */
    TRAVEL_SEARCH, /* for the next impact, and then back to just before it */
} TravelKind;

/* What the user should hear about an order. */
typedef enum {
    NEWS_NONE,
    NEWS_AT_START,
    NEWS_NO_PAST, /* the scene is too large to keep any */
    NEWS_NO_MEMORY,
    NEWS_NO_EARLIER_IMPACT,
    NEWS_NO_LATER_IMPACT,
} TravelNews;

/* It starts zeroed, but for the timeline's budget. */
typedef struct {
    Timeline timeline;
    Backfill backfill;
    TravelKind kind;
    long long goal;   /* a tick; for a search, the one at which it gives up */
    long long origin; /* the tick at which a search began */
    TravelNews news;  /* until the owner clears it */
} Travel;

void travel_free(Travel *travel);
/* After a restart or an edit, which cannot be gone back past. */
void travel_start(Travel *travel, const Lab *lab);

/* These count from the goal, if one has not been reached yet. They must not follow a search that is
 * still under way. */
void travel_by_ticks(Travel *travel, Lab *lab, long long ticks);
void travel_by_seconds(Travel *travel, Lab *lab, double seconds);

/* To the tick just before an impact in the leading world. No travel may be under way. */
void travel_to_previous_impact(Travel *travel, Lab *lab);
void travel_to_next_impact(Travel *travel, const Lab *lab);

/* Stays where it has got to. */
void travel_stop(Travel *travel);

/* Due after every tick of the lab, whether it is travelling or not. */
void travel_after_tick(Travel *travel, Lab *lab);

#endif
