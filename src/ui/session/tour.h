/* The order in which the screensaver shows scenes, and how long it stays with each. */
#ifndef UI_SESSION_TOUR_H
#define UI_SESSION_TOUR_H

#include "ui/session/run.h"

/* The built-in scene that a tour of them all opens with, and keeps coming back to. */
#define TOUR_HOME "marbles"

/* All zeros is a tour that is showing its first scene. */
typedef struct {
    int shown;        /* scenes before this one */
    int taken;        /* built-in scenes taken so far, from one shuffle after another */
    double lively_at; /* simulated seconds; when there was last something to see */
} Tour;

/* Whether the scene has had its time, or has nothing more to show. */
bool tour_is_done_with(Tour *tour, const Run *run);

/* Opens the next scene that needs no player. False if none of them opens. */
bool tour_move_on(Tour *tour, Run *run, Notices *notices);

#endif
