/* The way that marbles take through one machine: parts laid end to end, to and fro across a bay and
 * down it. Lengths are in marbles' diameters, from the bay's low left corner. */
#ifndef SCENE_COMPOSE_ROUTE_H
#define SCENE_COMPOSE_ROUTE_H

#include "scene/compose/catalogue.h"

enum { MOST_STATIONS = 64, WIDEST_BAY = 46, TALLEST_BAY = 80 };

/* A lip that marbles roll off. */
typedef struct {
    Vec2 at;
    int facing;  /* 1 if they go to the right, or -1 */
    double head; /* as in Part */
} Lip;

/* A part in its place. */
typedef struct {
    const PartKind *kind; /* NULL for a ramp that fills a space */
    Random random;        /* from which it takes its proportions */
    double width;         /* of such a ramp */
    Lip entry;
    bool is_cramped; /* as in Part */
} Station;

typedef struct {
    Station stations[MOST_STATIONS];
    int count;
    double motion; /* of all its parts */
    Lip exit;      /* with room for a backboard beyond it, and for a cup below */
} Route;

typedef struct {
    Vec2 bay;
    double most_motion;
    const Route *others; /* in the same room, whose parts it had better not repeat */
    int other_count;
    const char *climber; /* the name of the one part that may take marbles up, if any */
    uint32_t opening;    /* picks the part that it had better begin with */
} RouteSpec;

/* Lays many routes by chance, from the bay's top left corner, and returns the one that fills it
 * best with the most varied parts. The time that this takes goes with the bay's area. */
Route route_plan(const RouteSpec *spec, Random *random);

/* The station's part, in its own frame. */
void station_draw(const Station *station, Part *part);

#endif
