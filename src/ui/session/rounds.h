/* What is played next: the same scene again, a new version of it, or another. These change the run
 * and tell the user, and say how far the modes and the view must follow. */
#ifndef UI_SESSION_ROUNDS_H
#define UI_SESSION_ROUNDS_H

#include "ui/session/tour.h"
#include "ui/session/watcher.h"

/* What has become of the run. */
typedef enum {
    TRANSITION_NONE,
    TRANSITION_RESTARTED,
    TRANSITION_RENEWED, /* read or composed again, and still to be looked at in the same way */
    TRANSITION_OPENED,  /* another scene, or a version that asks for another view */
} Transition;

/* It starts zeroed. */
typedef struct {
    Tour tour;
    Watcher watcher;
    bool reload_waits; /* the file has changed, and an unsaved drawing is in the way */
    double resized_at; /* real seconds */
    bool win_is_noted; /* that of this round */
} Rounds;

/* Says what the user should know about the first scene. */
void rounds_begin(const Run *run, Notices *notices);

/* From the scene's file, if that has changed; a composed one, for the pane as it is now. */
Transition rounds_restart(Run *run, Notices *notices);
/* In the built-in puzzle, the neighbours are its levels. */
Transition rounds_open_neighbour(Run *run, int direction, Notices *notices);
Transition rounds_open(Run *run, int entry, Notices *notices);

/* A composed scene that the user has not touched is made again if the pane has changed. */
Transition rounds_refit(Rounds *rounds, Run *run, Notices *notices);

/* After time has passed: a loop, a tour or a game may be due to move on. */
Transition rounds_go_on(Rounds *rounds, Run *run, Notices *notices);

/* Follows the scene's file, if it is being watched. */
Transition rounds_watch_file(Rounds *rounds, Run *run, Notices *notices);
/* When that or a refit is next due, in real seconds; INFINITY if never. */
double rounds_deadline(const Rounds *rounds, const Run *run);

#endif
