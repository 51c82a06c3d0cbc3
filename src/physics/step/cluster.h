/* Gathers the balls that one event concerns, by a flood fill through whatever touches. */
#ifndef PHYSICS_CLUSTER_H
#define PHYSICS_CLUSTER_H

#include "physics/step/workspace.h"

typedef enum {
    FLOOD_IMPACT,   /* all that touch at this instant; a pile's ball is taken, but not its pile */
    FLOOD_NEW_PILE, /* all that are near and in no pile yet; they become one */
    FLOOD_SLEEPERS, /* likewise, but only sleepers */
} Flood;

void cluster_clear(Cluster *cluster);

/* Cuts the ball short, or wakes it, and adds it with the rest of its exact island. */
void cluster_add(Workspace *work, int ball);

/* Adds what the flood reaches, and lists in work->touches all that joins the cluster's balls. */
void cluster_flood(Workspace *work, Flood flood);

/* Builds islands from work->touches, plans every ball of the cluster and forecasts its events. */
void cluster_regroup(Workspace *work);

/* Whether the ball is in a pile that has been planned, and that no event takes apart. */
static inline bool is_in_running_pile(const Flight *flight)
{
    return flight->regime == REGIME_PILE && flight->island != NO_ISLAND;
}

#endif
