/* Brings the bodies that are awake into a step: lists each by what it is to do, and files those
 * that move in the broad phase. */
#ifndef PHYSICS_LOADING_H
#define PHYSICS_LOADING_H

#include "physics/step/workspace.h"

/* With `afresh` they forget what earlier tries at the step have found. */
void loading_admit_all(Workspace *work, bool afresh);

/* After the list of those that move, or the horizon, has changed. */
void loading_file_again(Workspace *work);

#endif
