/* Balls that the user adds to a run, and that are no part of its scene. */
#ifndef UI_DROP_H
#define UI_DROP_H

#include "ui/run.h"

/* Lets go of a ball like the scene's first, at a free place near the top. */
bool drop_ball(Run *run, Error *error);

#endif
